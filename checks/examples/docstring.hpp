// Ties each line of a docstring's value to its place in the file.
#pragma once

#include <vector>

#include "checks/examples/block.hpp"

namespace docent::checks::examples {

/// Every line is Blank or Prose. The first counts as indented like the others, as `inspect.cleandoc` has it.
[[nodiscard]] std::vector<Line> docstring_lines(const Module& module, const Node& docstring);

[[nodiscard]] int width_of(std::string_view indentation);

/// Counts full-width and no-break spaces before a prompt, and before the lines that follow it, as
/// indentation.
void read_wide_indents(std::span<Line> lines);

[[nodiscard]] Source docstring_source(const Module& module, const Node& docstring, std::string name,
                                      std::string key);

/// `text` as it must be written there, or nothing if it cannot be.
[[nodiscard]] std::optional<std::string> escape_for(const Source& source, std::string_view text);

}  // namespace docent::checks::examples
