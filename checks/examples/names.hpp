// What an example's code imports and seeds.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/conventions.hpp"

namespace docent::checks::examples {

/// "a" for "a.b.c".
[[nodiscard]] std::string top_package(std::string_view module);

/// The ban that an import falls under, if any.
[[nodiscard]] std::optional<std::string> ban_on(const Import& import, const Conventions& conventions);

/// The number that each call such as `random.seed(7)` is given.
[[nodiscard]] std::vector<const Node*> seeds_in(const Module& module);

}  // namespace docent::checks::examples
