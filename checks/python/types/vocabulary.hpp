// Chooses among the names that a module has for a type: its aliases, and the classes that it imports.
#pragma once

#include "checks/python/types/demands.hpp"

namespace docent::checks::evidence {

/// `hint` is the name of the parameter or the function. A short type such as `tuple[int, int]` takes an
/// alias only if that shares a word with it.
[[nodiscard]] Type with_aliases(const Type& type, const Scope& scope, std::string_view hint);

/// Replaces a class by the base that the parameter is named after, or that the module imports in its place,
/// if the base has all the members that are used.
[[nodiscard]] Type with_bases(const Type& type, const Scope& scope, std::string_view hint,
                              const Demands& demands);

/// The NewType or Literal alias that a function is named after, if it narrows the scalar that it returns.
[[nodiscard]] Type narrower_alias(const Scope& scope, std::string_view function, const Type& returned);
/// The alias of `object` that a parameter is named after. It is nameable, but not known.
[[nodiscard]] Type alias_of_object(const Scope& scope, std::string_view parameter);

/// A TypeVar of the module that takes any type, and that the function's class does not use.
[[nodiscard]] Type free_type_variable(const Subject& subject);

/// What takes an object of its own family mostly takes them all. Returns the nearest base in the module that
/// `type` shares with the method's class, if it has all the members that are used.
[[nodiscard]] Type shared_base(const Subject& subject, const Type& type, const Demands& demands);

/// The one class known to the module that has all the members used, or that the parameter is named after.
[[nodiscard]] Type class_for(const Scope& scope, std::string_view hint, const Demands& demands);

}  // namespace docent::checks::evidence
