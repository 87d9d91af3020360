// Finds the unchanged files that use a function whose annotations changed.
#pragma once

#include <vector>

#include "checks/project/change.hpp"

namespace docent::checks::typing {

/// A few from the package of each changed file, as files with no hunks. A large package is not searched:
/// mypy would take far longer over its callers than over the change.
[[nodiscard]] std::vector<ChangedFile> find_callers(const Change& change);

}  // namespace docent::checks::typing
