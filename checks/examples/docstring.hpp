// Ties each line of a docstring's value to its place in the file.
#pragma once

#include <vector>

#include "checks/examples/block.hpp"

namespace docent::checks::examples {

/// Every line is Blank or Prose. The first counts as indented like the others, as `inspect.cleandoc` has it.
[[nodiscard]] std::vector<Line> docstring_lines(const Module& module, const Node& docstring);

/// `text` as it must be written inside that docstring, or nothing if it cannot be.
[[nodiscard]] std::optional<std::string> escape_for(const Module& module, const Node& docstring,
                                                    std::string_view text);

}  // namespace docent::checks::examples
