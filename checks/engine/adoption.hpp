// Joins what the project's CI says of the examples to what the static rules found here.
#pragma once

#include "checks/engine/analysis.hpp"

namespace docent::checks {

/// `ci` may be a lie. It can add findings to `report` and make one graver, but it cannot make a static error
/// pass, and its fixes touch only the text of examples. `analysis` gets the examples' results.
void adopt(const Report& ci, Analysis& analysis, Report& report);

}  // namespace docent::checks
