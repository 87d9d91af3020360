// Small Python modules for pull requests to add.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace docent::testing {

/// A function whose example, on lines 4 and 5, expects `output`. The right one is 12.
[[nodiscard]] inline std::string doubling(std::string_view output, std::string_view name = "double") {
    return fmt::format(R"(def {0}(n):
    """Twice n.

    >>> {0}(6)
    {1}
    """
    return 2 * n
)",
                       name, output);
}

}  // namespace docent::testing
