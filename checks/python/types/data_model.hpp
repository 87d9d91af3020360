// The signatures that Python's data model fixes for special methods.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

/// Of a parameter, or with none of the result. Unknown where the class is free to choose.
[[nodiscard]] Type fixed_type(const Scope& scope, const Definition& function, const Parameter* parameter);

}  // namespace docent::checks::evidence
