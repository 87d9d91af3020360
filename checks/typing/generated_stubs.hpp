// Lends the repository the stubs that its build generates, from an installed copy.
#pragma once

#include "checks/project/project.hpp"

namespace docent::checks::typing {

/// The project's files, plus each installed .pyi whose module is empty in the repository, or is compiled.
[[nodiscard]] Snapshot with_generated_stubs(const Project& project, const Interpreter& python);

}  // namespace docent::checks::typing
