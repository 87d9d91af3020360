// Which names a piece of code binds, reads and imports.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/conventions.hpp"

namespace docent::checks::examples {

/// In any scope, or with `top_level` only in the module's own. A star import binds "*".
[[nodiscard]] std::set<std::string> bound_names(const Module& module, bool top_level = false);

/// The first use of each name that is read and bound nowhere.
[[nodiscard]] std::vector<const Node*> free_names(const Module& module);

/// "a" for "a.b.c".
[[nodiscard]] std::string top_package(std::string_view module);

/// The ban that an import falls under, if any.
[[nodiscard]] std::optional<std::string> ban_on(const Import& import, const Conventions& conventions);

/// The number that each call such as `random.seed(7)` is given.
[[nodiscard]] std::vector<const Node*> seeds_in(const Module& module);

}  // namespace docent::checks::examples
