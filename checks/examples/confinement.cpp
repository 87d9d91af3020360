#include "checks/examples/confinement.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::checks::examples {
namespace {

/// What stands before the text of a triple-quoted string that is all of `source`, or "" if there is none.
std::string opening_of(std::string_view source) {
    static const RE2 kString(R"((?s)([rRuU]?""")(?:\\.|[^\\])*?"""|([rRuU]?''')(?:\\.|[^\\])*?''')");
    std::string with_double;
    std::string with_single;
    const bool whole = RE2::Consume(&source, kString, &with_double, &with_single) && source.empty();
    return whole ? with_double + with_single : "";
}

/// The lines may hold the quotes, and code beside them, which must come out as it went in.
bool stays_in_string(const Edit& edit, const Node& string, const Text& text) {
    const LineRange lines = string.span.lines();
    const std::string_view before = text.slice({{lines.first, 0}, string.span.begin});
    const std::string_view after = text.slice({string.span.end, {lines.last + 1, 0}});
    const std::string edited = std::string(text.slice(whole_lines({lines.first, edit.lines.first - 1}))) +
                               edit.replacement +
                               std::string(text.slice(whole_lines({edit.lines.last + 1, lines.last})));
    if (edited.size() < before.size() + after.size() || !edited.starts_with(before) ||
        !edited.ends_with(after))
        return false;
    const std::string opening = opening_of(text.slice(string.span));
    return !opening.empty() &&
           opening == opening_of(edited.substr(before.size(), edited.size() - before.size() - after.size()));
}

/// A fence or a line further left would end it.
bool stays_in_passage(const Edit& edit, const Block& block, const Text& text) {
    static const RE2 kFence(R"((?m)^\s*(```|~~~|:::))");
    std::size_t margin = std::string::npos;
    for (int line = block.lines.first; line <= block.lines.last; ++line)
        margin = std::min(margin, text.line(line).find_first_not_of(" \t"));
    const std::vector<std::string_view> written = absl::StrSplit(edit.replacement, '\n');
    return !RE2::PartialMatch(edit.original + edit.replacement, kFence) &&
           std::ranges::all_of(
               written, [&](std::string_view line) { return line.find_first_not_of(" \t") >= margin; });
}

}  // namespace

bool is_confined(const Edit& edit, const Block& block, const Module& file) {
    const Text& text = file.text();
    // Output that stands below a blank line is outside the block, and a fix may bring it in.
    const LineRange room = block.from.kind == Source::Kind::Page
                               ? block.lines
                               : LineRange{block.lines.first, block.lines_of(0, block.text.size()).last};
    if (edit.path != block.path || edit.lines.first > edit.lines.last || !room.contains(edit.lines.first) ||
        !room.contains(edit.lines.last) || text.slice(whole_lines(edit.lines)) != edit.original ||
        edit.replacement.find_first_of(std::string_view("\r\0", 2)) != std::string::npos ||
        !(edit.replacement.empty() || edit.replacement.ends_with('\n')))
        return false;
    if (block.from.kind == Source::Kind::Page) return stays_in_passage(edit, block, text);
    bool confined = false;
    walk(file.root(), [&](const Node& node) {
        if (node.is_string() && node.span.lines() == block.from.lines)
            confined = confined || stays_in_string(edit, node, text);
        return !node.is(Ast::JoinedStr);
    });
    return confined;
}

}  // namespace docent::checks::examples
