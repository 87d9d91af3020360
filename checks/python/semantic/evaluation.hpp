// Which annotations Python evaluates, and from which version on it can.
#pragma once

#include <string_view>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::semantic {

// N of the first Python 3.N that has each.
inline constexpr int kMinorWithGenerics = 9;          ///< `list[str]`, `collections.abc.Sequence[str]`.
inline constexpr int kMinorWithUnions = 10;           ///< `int | None`.
inline constexpr int kMinorWithLazyAnnotations = 14;  ///< An annotation may use a name that is not bound yet.

/// N of the first Python 3.N that has this module or this name of `typing`; 0 if all have it.
[[nodiscard]] int first_minor_with(std::string_view dotted);

/// Whether it has `from __future__ import annotations`.
[[nodiscard]] bool is_deferred(const Module& module);

/// Whether something evaluates the module's annotations even if they are deferred, as pydantic does.
[[nodiscard]] bool reads_annotations(const Module& module);

}  // namespace docent::checks::semantic
