#include "checks/model/hunk.hpp"

#include <optional>

#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace docent::checks {

std::vector<Hunk> read_hunks(std::string_view diff) {
    static const RE2 kHeader(R"(^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@)");
    std::vector<Hunk> hunks;
    for (const std::string_view line : absl::StrSplit(diff, '\n')) {
        int base = 0;
        int head = 0;
        std::optional<int> base_count;
        std::optional<int> head_count;
        if (line.starts_with("@@") &&
            RE2::PartialMatch(line, kHeader, &base, &base_count, &head, &head_count))
            hunks.push_back({base, base_count.value_or(1), head, head_count.value_or(1)});
    }
    return hunks;
}

}  // namespace docent::checks
