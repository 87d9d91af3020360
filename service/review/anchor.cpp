#include "service/review/anchor.hpp"

#include <algorithm>
#include <ranges>

#include <absl/strings/str_split.h>

#include "checks/model/hunk.hpp"

namespace docent::review {

Hunks hunks_of(std::string_view patch) {
    Hunks hunks;
    for (const checks::Hunk& hunk : checks::read_hunks(patch)) {
        if (hunk.head_first > 0 && hunk.head_count > 0)
            hunks.push_back({.first = hunk.head_first, .last = hunk.head_first + hunk.head_count - 1});
    }
    return hunks;
}

std::set<int> lines_after_deletions(std::string_view patch) {
    std::set<int> lines;
    int next = 0;
    for (const std::string_view line : absl::StrSplit(patch, '\n')) {
        if (line.starts_with("@@")) {
            for (const checks::Hunk& hunk : checks::read_hunks(line)) next = hunk.head_first;
        } else if (line.starts_with('-')) {
            lines.insert(next);
        } else if (!line.starts_with('\\')) {
            ++next;
        }
    }
    return lines;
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
