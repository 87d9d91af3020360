// The rules about docstring examples.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] std::vector<Rule> example_rules();

}  // namespace docent::checks::rules
