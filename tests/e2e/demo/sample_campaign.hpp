// A campaign of real size for the demo's dashboard.
#pragma once

#include "tests/e2e/support/world.hpp"

namespace docent::testing {

/// Adds the repository sample-data/tensors. Ten weeks cannot be played, so its records go straight into the
/// database, and nothing that they link to is on the fake GitHub.
void add_sample_campaign(World& world);

}  // namespace docent::testing
