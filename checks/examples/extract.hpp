// Cuts a module's docstrings, or a page, into blocks, the way the project's runner would.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/conventions.hpp"

namespace docent::checks::examples {

/// In source order, with their text and statements but no `code` yet.
[[nodiscard]] std::vector<Block> extract_blocks(const std::string& path, const Module& module,
                                                const Conventions& conventions);

/// Whether a line starts the way a statement does and a sentence does not.
[[nodiscard]] bool looks_like_code(std::string_view text);

}  // namespace docent::checks::examples
