// Reads the syntax trees that probe/syntax.py writes.
#pragma once

#include <string_view>

#include "checks/python/syntax/module.hpp"

namespace docent::checks {

/// Null if `json` is not such a tree.
[[nodiscard]] ModulePtr read_tree(Text text, std::string_view json);

}  // namespace docent::checks
