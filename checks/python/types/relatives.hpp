// What other declarations of the same function say. A null parameter stands for the result.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

/// The methods in its own module that override this one.
[[nodiscard]] std::vector<Subject> overrides_of(const Subject& subject);

/// Of the method that this one overrides.
[[nodiscard]] Type inherited_type(const Subject& subject, const Parameter* given);
/// Of its overrides, if all say the same, and none names its own class.
[[nodiscard]] Type overrides_type(const Subject& subject, const Parameter* given);
/// All that the overloads before an implementation declare.
[[nodiscard]] Type overloads_type(const Subject& subject, const Parameter* given);

}  // namespace docent::checks::evidence
