// What the other functions of a module declare for a parameter of the same name.
#pragma once

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

/// Without None. Unknown unless they all agree.
[[nodiscard]] Type namesakes_type(const Subject& subject, const Parameter& given);

/// The union that most public ones declare, where this public function declares only part of it and does
/// nothing with the value but hand it on. Otherwise unknown.
[[nodiscard]] Type wider_namesake(const Subject& subject, const Parameter& given, const Type& declared);

}  // namespace docent::checks::evidence
