// Finds new imports of packages that installing the project does not bring.
#pragma once

#include "checks/typing/typing.hpp"

namespace docent::checks::typing {

/// Fills `results.undeclared`. Only imports at the top level of a shipped module count, and only where the
/// project's files list its dependencies. What those require in turn counts as declared.
void find_undeclared(const Change& change, const Runtime& runtime, Results& results);

}  // namespace docent::checks::typing
