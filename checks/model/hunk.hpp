// The hunks of a unified diff.
#pragma once

#include <string_view>
#include <vector>

namespace docent::checks {

/// As in a header `@@ -3,2 +3,0 @@`. With a count of 0, the first line is the one before the gap.
struct Hunk {
    int base_first = 0;
    int base_count = 0;
    int head_first = 0;
    int head_count = 0;
};

[[nodiscard]] std::vector<Hunk> read_hunks(std::string_view diff);

}  // namespace docent::checks
