// Compiles a new environment's modules, since a sandbox cannot keep the bytecode that it makes.
#pragma once

#include "checks/project/environments/installer.hpp"

namespace docent::checks::environments {

/// That Python runs in a sandbox, and cannot write to the environment, whose files other environments share.
/// What it has not compiled by the deadline stays as it is.
[[nodiscard]] Result<void> add_bytecode(const std::filesystem::path& python, const Workshop& workshop);

}  // namespace docent::checks::environments
