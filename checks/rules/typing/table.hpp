// The rules about what mypy and ruff report.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] std::vector<Rule> typing_rules();

}  // namespace docent::checks::rules
