// Makes blocks of the passages of a page, or of a docstring that is written like one.
#pragma once

#include <vector>

#include "checks/examples/conventions.hpp"
#include "checks/examples/markup.hpp"

namespace docent::checks::examples {

/// Those of the passages that are examples. They share their names, and have no source or id yet.
[[nodiscard]] std::vector<Block> passage_blocks(std::span<const Line> lines,
                                                std::span<const Passage> passages,
                                                const Conventions& conventions, bool on_page);

}  // namespace docent::checks::examples
