// An audit that only counts: the work that is left in each file, and the examples that fail.
#pragma once

#include <string>
#include <vector>

#include "checks/model/request.hpp"

namespace docent::checks {

/// Leaves out type checkers, advice and fixes, which would be wasted time.
void make_census(Request& request);

/// Globs of the files that nobody imports, and that so have no public API.
[[nodiscard]] std::vector<std::string> tests_and_scripts();

}  // namespace docent::checks
