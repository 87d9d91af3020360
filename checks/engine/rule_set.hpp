// All rules, and which of them a configuration turns on.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] const std::vector<rules::Rule>& all_rules();

[[nodiscard]] bool is_enabled(const rules::Rule& rule, const Settings& settings);

}  // namespace docent::checks
