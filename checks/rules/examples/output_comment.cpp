#include "checks/rules/examples/output_comment.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace docent::checks::rules {

using examples::Line;
using examples::Role;

namespace {

/// The comment that is all of a line, without its hash. Directives are no comments here.
std::optional<std::string_view> whole_comment(const Line& line) {
    static const RE2 directive(R"((?i)^#\s*(?:x?doctest|xdoc|type|require[sd]?|noqa)\b)");
    const std::string_view text = absl::StripLeadingAsciiWhitespace(line.is_source() ? line.code : line.text);
    const bool may_be_comment = line.role != Role::Prose || line.in_code_block;
    if (!may_be_comment || !text.starts_with('#') || RE2::PartialMatch(text, directive)) return std::nullopt;
    return absl::StripPrefix(text.substr(1), " ");
}

std::string without_label(std::string text) {
    static const RE2 label(
        R"((?i)^\s*(?:-+>|=+>|(?:outputs?|out|prints?|returns?|result|gives|expected|输出)(?:\s*(?::|：)|\s)|[\w.]+(?: is|:| =) )\s*)");
    RE2::Replace(&text, label, "");
    return text;
}

bool equals_output(const std::string& comment, std::string_view printed) {
    const auto bare = [](std::string_view text) {
        std::string result = squeezed(text);
        std::erase_if(result, [](char byte) { return byte == '"' || byte == '\''; });
        return result;
    };
    return !bare(printed).empty() &&
           (bare(comment) == bare(printed) || bare(without_label(comment)) == bare(printed));
}

/// Each run of comment lines that starts at `line`, the shortest first.
void add_runs(const examples::Block& block, std::size_t line, OutputComment run,
              std::vector<OutputComment>& runs) {
    for (; line < block.text.size(); ++line) {
        const auto comment = whole_comment(block.text[line]);
        if (!comment) break;
        absl::StrAppend(&run.text, *comment, "\n");
        run.end = line + 1;
        runs.push_back(run);
    }
}

}  // namespace

bool reads_like_value(std::string_view text) {
    static const RE2 value(R"((?s)[-+]?\d[\d.]*(?:e[-+]?\d+)?|True|False|None|'[^']*'|"[^"]*"|)"
                           R"((?:[A-Za-z_][\w.]*\(|[\[({])(?:.*[\d'"].*|\s*)[\])}])");
    return RE2::FullMatch(absl::StripAsciiWhitespace(text), value);
}

std::optional<OutputComment> find_output_comment(const examples::Block& block,
                                                 const examples::Statement& statement,
                                                 std::string_view printed) {
    std::vector<OutputComment> runs;
    std::size_t first = statement.output;
    // Comments at the end of a loop are read as a part of it.
    while (first > statement.first + 1 && whole_comment(block.text[first - 1])) --first;
    const std::string_view beside = block.text[first - 1].comment_text();
    if (!beside.empty() && !beside.contains('\\') && !beside.contains("doctest:") &&
        !beside.contains("type:")) {
        runs.push_back(
            {absl::StrCat(absl::StripLeadingAsciiWhitespace(beside.substr(1)), "\n"), true, first, first});
        add_runs(block, first, runs.front(), runs);
    }
    const bool after_gap = first < block.text.size() && block.text[first].role == Role::Blank;
    const std::size_t adjacent = runs.size();
    add_runs(block, first + (after_gap ? 1 : 0), {.first = first}, runs);
    std::erase_if(runs, [&](const OutputComment& run) { return run.end < statement.output; });
    for (OutputComment& run : runs) {
        if (!equals_output(run.text, printed)) continue;
        run.text = printed;
        return run;
    }
    // A comment after a blank line is more likely about what follows it.
    if (after_gap) runs.resize(adjacent);
    for (OutputComment& run : std::views::reverse(runs)) {
        run.text = without_label(run.text);
        if (reads_like_value(run.text)) return run;
    }
    return std::nullopt;
}

std::vector<std::optional<Splice>> replace_comment(const Example& example,
                                                   const examples::Statement& statement,
                                                   const OutputComment& comment, std::string_view output) {
    examples::Statement code = statement;
    code.output = comment.first;
    std::vector<std::optional<Splice>> splices = {example.show_output(code, comment.end, output)};
    if (comment.trailing) {
        const Line& last = example.block.text[code.output - 1];
        const std::size_t kept =
            absl::StripTrailingAsciiWhitespace(std::string_view(last.text).substr(0, *last.comment)).size();
        const Position from{last.span.end.line,
                            last.span.end.column - static_cast<int>(last.text.size() - kept)};
        splices.emplace_back(Splice{{from, last.span.end}, ""});
    }
    return splices;
}

void add_unshown(const examples::Step& step, Remark remark, Remarks& remarks) {
    if (step.got) remark.severity = Severity::Error;
    remarks.push_back(std::move(remark));
}

std::string value_of(const Example& example, std::size_t index) {
    const Node* node = example.node_of(index);
    if (node == nullptr) return "";
    return dotted_name(node->is(Ast::Assign)      ? node->child(Field::Targets)
                       : node->is(Ast::AnnAssign) ? node->child(Field::Target)
                                                  : nullptr);
}

Splice print_after(const Example& example, const examples::Statement& statement,
                   const std::string& variable) {
    const Position end = example.block.text[statement.output - 1].span.end;
    return {{end, end}, fmt::format("\n{}>>> print({})", example.margin(statement.first), variable)};
}

}  // namespace docent::checks::rules
