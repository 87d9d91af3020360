// The other blocks of a file, which a block's runner may run before it.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/conventions.hpp"

namespace docent::checks::examples {

/// The blocks of a module or page of that project, each with its `siblings`. Under Sphinx, a module's
/// siblings include the blocks of the pages that show it.
[[nodiscard]] std::vector<Block> blocks_of(const Project& project, const std::string& path,
                                           const Module& module, const Conventions& conventions);

/// The numbers of the siblings that run in one namespace with the block, itself among them, in their order.
/// Empty if it runs alone. `in_company` adds those that Sphinx would run and that are seldom needed.
[[nodiscard]] std::vector<std::size_t> chain_of(const Block& block, bool in_company);

/// Whether the project's runner has other examples run in the same process before this one.
[[nodiscard]] bool has_company(const Block& block);

/// Whether some line of the text seems to assign, import or define the name.
[[nodiscard]] bool seems_to_bind(std::string_view text, std::string_view name);

}  // namespace docent::checks::examples
