// Turns the plain dicts that `annotate` wrote into TypedDicts, where their keys are fixed and documented.
#pragma once

#include <set>

#include "checks/python/types/scope.hpp"

namespace docent::checks::annotating {

/// The file's bytes with them, declared under `TYPE_CHECKING`. What `original` has annotated stays, and so do
/// the functions whose keys are in `spared`.
[[nodiscard]] Result<std::string> with_typed_dicts(const evidence::Scope& scope, const Module& original,
                                                   const std::set<std::string>& spared);

}  // namespace docent::checks::annotating
