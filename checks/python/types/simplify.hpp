// Turns the types of many values into the one type that a person would write for them.
#pragma once

#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

/// Containers of one kind become one, and classes with a common base become that base. Contents that are
/// too varied become unknown. What an annotation spelt stays as it is.
[[nodiscard]] Type simplified(const Type& type);

/// The class itself and its ancestors in the project, nearest first. Empty for any other type.
[[nodiscard]] std::vector<Type> classes_above(const Type& type);

/// Whether nothing in it is unknown, not even the contents of a container.
[[nodiscard]] bool is_complete(const Type& type);

}  // namespace docent::checks::evidence
