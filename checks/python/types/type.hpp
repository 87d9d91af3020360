// A Python type, as far as it is known, and whether one fits another.
#pragma once

#include <string>
#include <vector>

#include "checks/python/semantic/bindings.hpp"

namespace docent::checks::evidence {

using namespace semantic;

class Scope;

/// The default is the unknown type. `Any`, a TypeVar, a Protocol and whatever cannot be resolved are
/// unknown, and nothing contradicts them.
struct Type {
    enum class Nature {
        Plain,     ///< Every ancestor is known.
        Open,      ///< A class with an ancestor that cannot be seen.
        Abstract,  ///< Any class with the right methods may be one: Iterable, Callable.
        Record     ///< A TypedDict.
    };

    /// "int", "None", "|" for a union, "..." within a tuple. Any other class is its top package and its own
    /// name, "pandas.DataFrame", so that it is the same wherever it is re-exported.
    std::string name;
    std::vector<Type> arguments;  ///< Of a generic, or the members of a union.
    std::vector<std::string> ancestors;
    Nature nature = Nature::Plain;
    std::string literal;  ///< The one value it has, as Python writes it.
    bool exact = false;   ///< Of a value that is this very class, not a subclass.
    std::string written;  ///< The annotation it was read from, which is valid in `origin`.
    const Module* origin = nullptr;
    const Node* definition = nullptr;  ///< Of a class of the project, which is in `owner`.
    const Scope* owner = nullptr;
    std::string home;      ///< The module that offers any other class, if that is known.
    bool is_self = false;  ///< It is whichever subclass the method was called on.

    [[nodiscard]] bool is(std::string_view other) const { return name == other; }
    [[nodiscard]] bool known() const { return !name.empty(); }
    /// It is known, or at least an annotation spelt it.
    [[nodiscard]] bool nameable() const { return known() || !written.empty(); }
    /// A tuple with a type for each place, unlike `tuple[int, ...]`.
    [[nodiscard]] bool is_fixed_tuple() const {
        return is("tuple") && !arguments.empty() && !arguments.back().is("...");
    }
    [[nodiscard]] bool derives_from(std::string_view other) const;
    /// None, a number, str or bytes.
    [[nodiscard]] bool is_scalar() const;
};

/// Flat and without repeats. The union of one type is that type; of none, the unknown type.
[[nodiscard]] Type union_of(const std::vector<Type>& types);
/// The members of a union, or the type itself.
[[nodiscard]] std::vector<Type> members(const Type& type);
/// Whether no member is unknown.
[[nodiscard]] bool fully_known(const Type& type);
[[nodiscard]] bool allows_none(const Type& type);
[[nodiscard]] Type without_none(const Type& type);
/// The type as one would declare it: `int` for the value 3, `float` for `int | float`.
[[nodiscard]] Type generalised(const Type& type);
/// Text that is equal for two spellings of one type, such as `Optional[int]` and `int | None`.
[[nodiscard]] std::string identity(const Type& type);

enum class Fit { No, Maybe, Yes };

/// Whether every value of one type is allowed where the other is declared. An int fits a float.
[[nodiscard]] Fit fits(const Type& value, const Type& declared);
/// Whether `whole` is a union with room for all of `part`, and a member that `part` has no room for.
[[nodiscard]] bool is_part_of(const Type& part, const Type& whole);
/// Whether no value can have both types.
[[nodiscard]] bool disjoint(const Type& left, const Type& right);
/// Whether `isinstance` with these classes is false for an ordinary value of the type. Here an int is no
/// float.
[[nodiscard]] bool fails_isinstance(const Type& type, const Type& classes);

}  // namespace docent::checks::evidence
