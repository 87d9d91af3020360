#include "checks/examples/docstring.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::checks::examples {
namespace {

constexpr int kTabStop = 8;

struct Literal {
    bool raw = false;
    std::string quote;
    std::size_t body = 0;  // the offset just past the opening quote
};

/// The first string literal at or after `from`. A docstring may be several, side by side.
std::optional<Literal> next_literal(std::string_view source, std::size_t from) {
    static const RE2 opening(R"re((?:[\s\\()]|#.*)*[uU]?([rR]?)("""|'''|"|'))re");
    std::string_view rest = source.substr(from);
    std::string raw;
    std::string quote;
    if (!RE2::Consume(&rest, opening, &raw, &quote)) return std::nullopt;
    return Literal{.raw = !raw.empty(), .quote = quote, .body = source.size() - rest.size()};
}

struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// The part of `source` that spells each line of its value.
std::vector<Extent> line_extents(std::string_view source) {
    static const RE2 escaped_newline(R"(\\(?:n|x0[aA]|012|12|u000[aA]|U0000000[aA]))");
    std::vector<Extent> extents;
    std::size_t at = 0;
    while (const auto literal = next_literal(source, at)) {
        at = literal->body;
        if (extents.empty()) extents.push_back({at, at});
        if (extents.back().begin == extents.back().end) extents.back() = {at, at};
        while (at < source.size() && !source.substr(at).starts_with(literal->quote)) {
            std::string_view rest = source.substr(at);
            const bool escape = rest.starts_with('\\') && rest.size() > 1;
            if (rest.starts_with('\n') || (escape && !literal->raw && RE2::Consume(&rest, escaped_newline))) {
                at = escape ? source.size() - rest.size() : at + 1;
                extents.push_back({at, at});
                continue;
            }
            const bool joins_lines = escape && rest[1] == '\n';
            const bool at_line_start = extents.back().begin == at;
            at += escape && !(joins_lines && literal->raw) ? 2 : 1;
            extents.back().end = at;
            if (joins_lines && !literal->raw && at_line_start) extents.back().begin = at;
        }
        at = std::min(source.size(), at + literal->quote.size());
    }
    return extents;
}

std::size_t leading_blanks(std::string_view text) {
    return std::min(text.size(), text.find_first_not_of(" \t"));
}

}  // namespace

int width_of(std::string_view indentation) {
    int width = 0;
    for (const char blank : indentation) width += blank == '\t' ? kTabStop - (width % kTabStop) : 1;
    return width;
}

void read_wide_indents(std::span<Line> lines) {
    static const RE2 before_prompt(R"(^(\p{Zs}+)>>>)");
    std::string spaces;
    for (Line& line : lines) {
        if (line.role == Role::Blank) spaces.clear();
        if (line.text.contains(">>>")) {
            spaces.clear();
            RE2::PartialMatch(line.text, before_prompt, &spaces);
        }
        if (spaces.empty() || !line.text.starts_with(spaces)) continue;
        line.text.erase(0, spaces.size());
        line.wide_indent = true;
        if (line.verbatim) line.span.begin.column += static_cast<int>(spaces.size());
    }
}

std::vector<Line> docstring_lines(const Module& module, const Node& docstring) {
    const Text& file = module.text();
    const std::string_view source = module.source(docstring);
    const std::size_t start = file.offset(docstring.span.begin);
    const std::vector<Extent> extents = line_extents(source);
    if (extents.empty()) return {};

    std::vector<Line> lines;
    for (const std::string_view value : absl::StrSplit(docstring.value(), '\n')) {
        const Extent extent = extents[std::min(lines.size(), extents.size() - 1)];
        std::string_view written = source.substr(extent.begin, extent.end - extent.begin);
        written.remove_prefix(leading_blanks(written));
        const std::size_t blanks = leading_blanks(value);
        lines.push_back({
            .text = std::string(value.substr(blanks)),
            .indent = width_of(value.substr(0, blanks)),
            .span = {file.position(start + extent.end - written.size()), file.position(start + extent.end)},
            .verbatim = written == value.substr(blanks),
            .role = absl::StripAsciiWhitespace(value).empty() ? Role::Blank : Role::Prose,
        });
    }
    if (lines.front().span.begin.line == docstring.span.begin.line) {
        std::optional<int> margin;
        for (const Line& line : std::span(lines).subspan(1)) {
            if (line.role != Role::Blank) margin = std::min(margin.value_or(line.indent), line.indent);
        }
        lines.front().indent = margin.value_or(0);
    }
    read_wide_indents(lines);
    return lines;
}

Source docstring_source(const Module& module, const Node& docstring, std::string name, std::string key) {
    const Literal literal = next_literal(module.source(docstring), 0).value_or(Literal{.quote = "'"});
    return {std::move(name), std::move(key), docstring.span.lines(), literal.quote, literal.raw};
}

std::optional<std::string> escape_for(const Source& source, std::string_view text) {
    const auto is_control = [](char byte) { return byte != '\n' && absl::ascii_iscntrl(byte); };
    const bool ends_string =
        source.quotes.size() == 1 || (!source.quotes.empty() && text.contains(source.quotes));
    if (ends_string || std::ranges::any_of(text, is_control)) return std::nullopt;
    return source.raw ? std::string(text) : absl::StrReplaceAll(text, {{"\\", "\\\\"}});
}

}  // namespace docent::checks::examples
