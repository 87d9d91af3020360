#include "service/campaign/markdown/sections.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

std::string bare(std::string_view heading) {
    static const RE2 tag("</?[a-z][^<>]*>");
    static const RE2 trimmings(
        R"(^[^\pL]*(?:(?:第?[一二三四五六七八九十]+(?:部分|[,.): ])|(?:[ivx]+|[a-z])[.,)]|part \d)[^\pL]*)?|[^\pL\pN]+$)");
    auto text = tidied_lower(heading);
    RE2::GlobalReplace(&text, tag, "");
    RE2::GlobalReplace(&text, trimmings, "");
    return text;
}

struct Heading {
    std::string_view lines;  ///< Its underline included.
    std::string_view text;
    std::size_t level = 0;
};

std::vector<Heading> headings_in(std::string_view markdown) {
    static const RE2 underline(" {0,3}(?:=+|--+) *");
    static const RE2 list_item(R"(^\s*(?:[-*+>] ))");
    static const RE2 html(R"((?i)^\s*<h([1-6])\b)");
    const auto lines = shown_lines(markdown);
    std::vector<Heading> found;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto line = lines[index];
        if (const auto text = heading_of(line); !text.empty()) {
            found.push_back({line, text, trimmed(line).find_first_not_of('#')});
        } else if (std::size_t level = 0; RE2::PartialMatch(line, html, &level)) {
            found.push_back({line, line, level});
        } else if (index + 1 < lines.size() && !trimmed(line).empty() &&
                   !RE2::PartialMatch(line, list_item) && RE2::FullMatch(lines[index + 1], underline)) {
            const auto under = lines[++index];
            found.push_back({{line.begin(), under.end()}, line, under.contains('=') ? 1UZ : 2UZ});
        }
    }
    return found;
}

}  // namespace

std::string without_comments(std::string_view markdown) {
    static const RE2 comment("(?s)<!--.*?(?:-->|$)");
    std::string text(markdown);
    RE2::GlobalReplace(&text, comment, "");
    return text;
}

std::optional<std::string> section_of(std::string_view markdown, std::string_view heading) {
    const auto text = without_comments(markdown);
    const auto wanted = bare(heading);
    const auto headings = headings_in(text);
    const auto opening =
        std::ranges::find(headings, wanted, [](const Heading& each) { return bare(each.text); });
    if (opening == headings.end()) return std::nullopt;
    // Among `#` headings, dashes under a line are meant as a rule.
    const auto ends_it = [&](const Heading& each) {
        return each.level <= opening->level && (opening->lines.contains('\n') || !each.lines.contains('\n'));
    };
    const auto next = std::find_if(std::next(opening), headings.end(), ends_it);
    const std::string_view whole = text;
    const std::string_view section(opening->lines.end(),
                                   next == headings.end() ? whole.end() : next->lines.begin());
    return std::string(trimmed(section));
}

bool has_heading(std::string_view markdown, std::string_view heading) {
    static const RE2 aside(R"([(（][^()（）]*[)）][^\pL\pN]*$)");
    const auto text = without_comments(markdown);
    const auto wanted = bare(heading);
    return std::ranges::any_of(shown_lines(text), [&](std::string_view line) {
        std::string shorter(line);
        return bare(line) == wanted || (RE2::Replace(&shorter, aside, "") && bare(shorter) == wanted);
    });
}

}  // namespace docent::campaign
