// Sorts what a change did into what the checkers confirmed and what only a person can judge.
#pragma once

#include "checks/engine/analysis.hpp"
#include "checks/model/brief.hpp"

namespace docent::checks {

/// When in doubt, an entry is to be read.
[[nodiscard]] Brief brief_of(const Analysis& analysis);

}  // namespace docent::checks
