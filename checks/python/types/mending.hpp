// The least change that makes an annotation hold a type.
#pragma once

#include "checks/python/types/type.hpp"

namespace docent::checks::evidence {

/// Keeps a declared container that is right, and those of its arguments that are: `Sequence[int]` becomes
/// `Sequence[str]` for a list of strings. Unknown where the container is wrong, or no argument is.
[[nodiscard]] Type mended(const Type& declared, const Type& values);

/// Those of `options` that have a name, are not `declared`, and differ from each one before.
[[nodiscard]] std::vector<Type> distinct_from(const Type& declared, std::vector<Type> options);

}  // namespace docent::checks::evidence
