// Which function a call reaches, and which calls reach a function, where the source leaves no doubt.
#pragma once

#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

/// The statement that binds a member in a class or in its nearest ancestor, `self.x: T = ...` included.
[[nodiscard]] Binding member_of(const Binding& class_def, std::string_view name);
/// The same, in the ancestors alone.
[[nodiscard]] Binding inherited_member(const Binding& class_def, std::string_view name);

/// The `def` that a call runs: a function, a method, or a class's `__init__`.
[[nodiscard]] Binding function_called(const Scope& scope, const Node& call);

/// The calls of the function in its own module.
[[nodiscard]] std::vector<const Node*> calls_to(const Scope& scope, const Definition& function);
/// The declared type of the parameter that this argument goes to.
[[nodiscard]] Type destination_of(const Scope& scope, const Node& use);

}  // namespace docent::checks::evidence
