// Where pyright is, and what its codes mean.
#pragma once

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::tools {

[[nodiscard]] const TypeChecker& pyright();

}  // namespace docent::checks::tools
