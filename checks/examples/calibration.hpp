// Asks the examples around a failing one whether docent runs them rightly.
#pragma once

#include <vector>

#include "checks/examples/causes.hpp"
#include "checks/examples/variation.hpp"

namespace docent::checks::examples {

/// Examples that a project runs pass at its base. Where they do not here, docent's set-up is not the
/// project's, and failures beside them become "not checked". Where the project does not run its examples and
/// most of a file's are broken, one more is only a doubt. A failure that the base does not have stands.
void calibrate(const std::vector<const Block*>& blocks, const Change& change, const Causes& causes,
               const Prober& prober, Runs& runs);

}  // namespace docent::checks::examples
