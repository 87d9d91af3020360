#include "service/campaign/markdown/sections.hpp"

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

std::string bare(std::string_view heading) {
    static const RE2 trimmings(R"(^[^\pL]*(?:[一二三四五六七八九十]+[,.] ?)?|[^\pL\pN]+$)");
    auto text = tidied_lower(heading);
    RE2::GlobalReplace(&text, trimmings, "");
    return text;
}

std::size_t level_of(std::string_view line) {
    return absl::StripLeadingAsciiWhitespace(line).find_first_not_of('#');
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
    std::optional<std::string_view> opening;
    const char* end = text.data() + text.size();
    for (const auto line : shown_lines(text)) {
        if (heading_of(line).empty()) continue;
        if (!opening) {
            if (bare(heading_of(line)) == wanted) opening = line;
        } else if (level_of(line) <= level_of(*opening)) {
            end = line.data();
            break;
        }
    }
    if (!opening) return std::nullopt;
    return std::string(absl::StripAsciiWhitespace(std::string_view(opening->data() + opening->size(), end)));
}

}  // namespace docent::campaign
