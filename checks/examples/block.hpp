// One example, line by line.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "checks/python/syntax/module.hpp"
#include "checks/tools/runner/runner.hpp"

namespace docent::checks::examples {

/// The width of ">>> " and of "... ".
inline constexpr int kPromptWidth = 4;

enum class Role {
    Blank,
    Prose,
    Header,        ///< `.. code-block:: python`, or an option below it.
    Prompt,        ///< Starts a statement.
    Continuation,  ///< Goes on with one, behind `...` or `>>>`.
    Unmarked,      ///< Goes on with one, but has no prompt.
    Output
};

/// A line of a source's text. Escapes are decoded, so it need not be one line of the file.
struct Line {
    std::string text;  ///< Without its indentation.
    int indent = 0;
    Span span;              ///< Where `text` is written.
    bool verbatim = false;  ///< The file has exactly `text` there, so columns carry over.
    bool in_code_block = false;
    bool wide_indent = false;  ///< Its indentation has spaces that Python does not take for any.
    Role role = Role::Prose;
    std::string code;                    ///< Of a statement's line: what Python reads.
    std::optional<std::size_t> comment;  ///< Where its comment starts in `text`.

    [[nodiscard]] bool is_source() const {
        return role == Role::Prompt || role == Role::Continuation || role == Role::Unmarked;
    }
    [[nodiscard]] std::string_view comment_text() const {
        return comment ? std::string_view(text).substr(*comment) : std::string_view();
    }
    /// Where a byte of `text` is in the file. Exact only up to the first escape.
    [[nodiscard]] Position at(std::size_t offset) const {
        return {span.begin.line, span.begin.column + static_cast<int>(offset)};
    }
};

/// A prompt with its continuation lines, then the output shown for it. Members index `Block::text`.
struct Statement {
    std::size_t first = 0;
    std::size_t output = 0;  ///< One past its source.
    std::size_t end = 0;
    bool has_code = false;  ///< More than comments.

    [[nodiscard]] bool shows_output() const { return end > output; }
};

/// One option of a `# doctest:` comment, such as `+SKIP('reason')`.
struct Directive {
    std::string name;  ///< Upper case.
    bool on = true;
    std::optional<std::string> argument;  ///< What its parentheses hold.
    bool standalone = false;              ///< On a line of its own, so it holds for all that follows.
    std::size_t line = 0;                 ///< In `Block::text`.
    Span span;
};

/// Lines that are Python but have no prompt, so they never run. Members index `Block::text`.
struct LooseCode {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// A text that holds examples: a string of a Python file, or the whole of another file.
struct Source {
    enum class Kind {
        Docstring,
        Attached,  ///< A string that a call or an assignment may make a docstring.
        Page
    };
    std::string name;  ///< What it documents, within its file: "Graph.add_node", or "" for all of it.
    std::string key;   ///< Finds it in another version of the file.
    LineRange lines;
    std::string quotes;  ///< Those that open the string, if it is one.
    bool raw = true;     ///< A backslash in it stands for itself.
    Kind kind = Kind::Docstring;
};

struct Conventions;

/// One example that runs by itself: a source's prompts, or one `code-block` or passage of it.
struct Block {
    /// Code with no prompts, which runs as a whole. Sphinx compares what a `testcode` prints.
    enum class Script { No, Plain, Compared };

    std::string path;
    Source from;
    const Definition* owner = nullptr;  ///< What it is the docstring of, or else its whole file.
    LineRange lines;
    bool edited = false;         ///< The change wrote or converted it.
    bool owner_changed = false;  ///< Its owner's code changed, or a block that runs before it.
    /// Its statements without prompts or output, skipped ones too. Null if it has none.
    ModulePtr code;
    std::vector<Position> origins;  ///< Where each line of `code` starts in the file.

    std::string id;    ///< Unique in a change, and the same after edits elsewhere.
    std::string name;  ///< Its `:name:`, or else its number in its source.
    tools::RunnerPtr runner;
    bool under_examples = false;  ///< Below an "Examples" heading.
    std::vector<Line> text;
    std::vector<Statement> statements;  ///< None in a `code-block` without prompts.
    std::vector<Directive> directives;
    std::vector<LooseCode> loose;           ///< Looked for in edited blocks only.
    std::shared_ptr<const Block> before;    ///< The base's version, with no `code`.
    std::shared_ptr<const Block> prompted;  ///< An edited block without prompts, as it would be with them.

    std::shared_ptr<const Conventions> conventions;
    Script script = Script::No;
    std::map<std::string, std::string> options;     ///< Of its directive. "bare" says that it has none.
    std::vector<std::string> groups = {"default"};  ///< Sphinx's: each has names of its own.
    bool is_setup = false;
    bool shares_names = false;  ///< With the other blocks of its source.
    bool enforced = true;       ///< False on a page where nothing runs it but docent, unasked.
    bool as_in_file = true;     ///< False if a runner that reads the file would not find this text there.
    std::size_t number = 0;     ///< Its place among `siblings`.
    std::shared_ptr<const std::vector<Block>> siblings;  ///< All of its file, with no `code`.

    /// Whether its runner's host finds it in the file, and so needs to be handed no text.
    [[nodiscard]] bool is_collected() const;
    /// Whether it has prompts and stands in a Python file, which is what the rules of style are about.
    [[nodiscard]] bool is_docstring_session() const {
        return script == Script::No && from.kind != Source::Kind::Page;
    }
    [[nodiscard]] bool selected() const { return edited || owner_changed; }
    [[nodiscard]] std::span<const Line> slice(std::size_t first, std::size_t end) const {
        return std::span(text).subspan(first, end - first);
    }
    [[nodiscard]] std::span<const Line> source(const Statement& s) const { return slice(s.first, s.output); }
    [[nodiscard]] std::span<const Line> output(const Statement& s) const { return slice(s.output, s.end); }
    /// The file's lines under `text[first]` up to, but not including, `text[end]`.
    [[nodiscard]] LineRange lines_of(std::size_t first, std::size_t end) const {
        return {text[first].span.begin.line, text[end - 1].span.end.line};
    }

    [[nodiscard]] std::string source_text(const Statement& statement) const;
    /// Indented as it is relative to the prompt or, in a script, to its own margin.
    [[nodiscard]] std::string shown_text(const Statement& statement) const;
    /// Where a place in `code` is in the file.
    [[nodiscard]] Position origin(Position in_code) const;
    /// The index of the last statement that starts at or before a line of `text`, or a place in `code`.
    [[nodiscard]] std::size_t statement_at(std::size_t line) const;
    [[nodiscard]] std::size_t statement_at(Position in_code) const;
    /// The line of `text` that holds a place in `code`.
    [[nodiscard]] std::size_t line_at(Position in_code) const;
    /// The first `+NAME`.
    [[nodiscard]] const Directive* directive(std::string_view directive_name) const;
    /// What a runner reads: one line for each of `text`, with all but statements and output left empty.
    [[nodiscard]] std::string runnable_text() const;
};

}  // namespace docent::checks::examples
