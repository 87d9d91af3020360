// The rules about annotations, weighed against the code and its examples.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] std::vector<Rule> annotation_rules();

}  // namespace docent::checks::rules
