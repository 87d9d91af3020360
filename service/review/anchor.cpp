#include "service/review/anchor.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::review {

Hunks hunks_of(std::string_view patch) {
    static const RE2 header(R"(^@@ -\d+(?:,\d+)? \+(\d{1,9})(?:,(\d{1,9}))? @@)");
    Hunks hunks;
    for (const std::string_view line : absl::StrSplit(patch, '\n')) {
        int first = 0;
        std::optional<int> count;
        if (line.starts_with("@@") && RE2::PartialMatch(line, header, &first, &count) && first > 0 &&
            count != 0) {
            hunks.push_back({.first = first, .last = first + count.value_or(1) - 1});
        }
    }
    return hunks;
}

std::optional<LineRange> anchor_in(const Hunks& hunks, LineRange lines) {
    for (const LineRange hunk : hunks | std::views::reverse) {
        const LineRange shared{.first = std::max(hunk.first, lines.first),
                               .last = std::min(hunk.last, lines.last)};
        if (shared.first <= shared.last) {
            return shared;
        }
    }
    return std::nullopt;
}

}  // namespace docent::review
