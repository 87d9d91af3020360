// All rules, and which of them a configuration turns on.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] const std::vector<rules::Rule>& all_rules();

[[nodiscard]] bool is_enabled(const rules::Rule& rule, const Settings& settings);

/// Whether it looks at what examples or tests did. Where the project's CI runs those, only such a rule's
/// findings are taken from there.
[[nodiscard]] bool learns_from_runs(const rules::Rule& rule);

/// Whether it has nothing to go by unless the examples run.
[[nodiscard]] bool depends_on_runs(const rules::Rule& rule);

}  // namespace docent::checks
