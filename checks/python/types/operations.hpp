// What Python's operators, builtins and standard methods give for operands of known types.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/types/type.hpp"

namespace docent::checks::evidence {

/// What iterating over it yields.
[[nodiscard]] Type element_of(const Type& iterable);

[[nodiscard]] Type operator_result(Op op, const Type& left, const Type& right);
/// For a builtin, or a function of the standard library by its full name.
[[nodiscard]] Type function_result(std::string_view name, const std::vector<Type>& arguments);
[[nodiscard]] Type method_result(const Type& receiver, std::string_view method);

}  // namespace docent::checks::evidence
