// One block as the rules see it, and the edits that they propose to it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// Line numbers of type std::size_t index `block.text`.
struct Example {
    const Facts& facts;
    const ChangedFile& file;
    const examples::Block& block;
    const examples::Run& run;  ///< Has a step for each statement, whether or not it ran.

    [[nodiscard]] const examples::Conventions& conventions() const { return *block.conventions; }
    [[nodiscard]] bool strict() const { return values_of(facts.change.settings.preset).strict; }
    [[nodiscard]] tools::Manners manners() const { return block.runner->manners(); }
    /// Whether the project's own runner would understand `+REQUIRES(...)`.
    [[nodiscard]] bool allows_requires() const {
        return (conventions().guessed && !conventions().by_project) || manners().extended_syntax;
    }
    /// "pkg.a.Graph.add_node".
    [[nodiscard]] std::string name() const {
        return file.module.dotted + (block.from.name.empty() ? "" : ".") + block.from.name;
    }
    /// The code's tree, or null if there is no code or it does not parse.
    [[nodiscard]] const Module* code() const {
        return block.code && !block.code->error() ? block.code.get() : nullptr;
    }
    /// The statement's node, if it is one Python statement.
    [[nodiscard]] const Node* node_of(std::size_t statement) const;
    [[nodiscard]] bool calls_print(std::size_t statement) const;
    [[nodiscard]] bool stopped_at(std::size_t statement) const {
        return run.stop && block.statement_at(run.stop->line) == statement;
    }
    /// The nearest line in that direction (1 or -1) that is not blank.
    [[nodiscard]] std::optional<std::size_t> neighbour(std::size_t line, int direction) const;
    /// The end of the lines below a statement that are its output, though the runner does not take them for
    /// it: they come after a blank line or a comment, further left than the prompt, or behind a prompt.
    [[nodiscard]] std::optional<std::size_t> stranded_output(const examples::Statement& statement,
                                                             std::string_view printed) const;

    /// A remark on lines from `first` up to, but not including, `end`. Its subject is the first one's text.
    [[nodiscard]] Remark remark(std::size_t first, std::size_t end, Message message) const;

    /// The indentation that the file has before a line.
    [[nodiscard]] std::string margin(std::size_t line) const;
    /// Replaces a line's indentation and prompt. Nothing if the line starts within a line of the file.
    [[nodiscard]] std::optional<Splice> set_prefix(std::size_t line, std::string prefix) const;
    [[nodiscard]] std::optional<Splice> insert_statement(std::size_t before, std::string_view code) const;
    [[nodiscard]] std::optional<Splice> remove_lines(std::size_t first, std::size_t end) const;
    /// Shows `output` below a statement, in place of all lines from its end up to `end`. Nothing for
    /// output that would not last (an address, a path, a set), is too long, or cannot stand in the docstring.
    [[nodiscard]] std::optional<Splice> show_output(const examples::Statement& statement, std::size_t end,
                                                    std::string_view output) const;
};

using Remarks = std::vector<Remark>;

/// A proposal of all these splices, or none if one is missing.
[[nodiscard]] std::optional<Proposal> propose(const std::vector<std::optional<Splice>>& splices);

/// Whether code, or a comment on it, asks about the machine, its packages or the command line.
[[nodiscard]] bool asks_about_machine(std::string_view code);

/// Text without any white space, for comparing output however it is laid out.
[[nodiscard]] std::string squeezed(std::string_view text);

/// Verbatim text below a message, cut to a length that a comment can hold.
[[nodiscard]] Excerpt excerpt(std::string label, std::string_view text, std::string syntax = "text");

[[nodiscard]] bool has_address(std::string_view output);

/// Quotes the shown and the real output.
[[nodiscard]] Remark mismatch_remark(const Example& example, const examples::Statement& statement,
                                     const examples::Step& step, std::string key);

enum class Reach {
    Style,   ///< Edited blocks that have prompts and stand in Python files.
    Edited,  ///< Scripts and pages too.
    Ran
};

/// A remark on a run that is in doubt becomes a note, says why, and proposes nothing.
[[nodiscard]] Remarks check_examples(const Facts& facts, void (*check)(const Example&, Remarks&),
                                     Reach reach);

template <auto check>
Remarks on_edited(const Facts& facts) {
    return check_examples(facts, check, Reach::Style);
}

template <auto check>
Remarks on_all_edited(const Facts& facts) {
    return check_examples(facts, check, Reach::Edited);
}

template <auto check>
Remarks on_all_that_ran(const Facts& facts) {
    return check_examples(facts, check, Reach::Ran);
}

}  // namespace docent::checks::rules
