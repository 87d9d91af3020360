// What `./dev demo` shows: a small campaign, from sign-up to merge. Its people and project are made up.
#pragma once

#include <ostream>

#include "tests/e2e/support/world.hpp"

namespace docent::testing {

/// Plays the story on `world`, and prints what docent really posted after each step.
void tell_story(World& world, std::ostream& out, bool colour);

}  // namespace docent::testing
