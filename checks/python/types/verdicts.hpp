// Whether the annotations of one function hold, with the two halves of a property weighed together.
#pragma once

#include <optional>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/weighing.hpp"

namespace docent::checks::evidence {

/// For an annotated parameter. Where a getter and a setter disagree and nothing else decides, it is the
/// setter that is found wrong.
[[nodiscard]] std::optional<Contradiction> weigh_parameter(const Usage& usage, const Subject& subject,
                                                           const Parameter& parameter);
/// For an annotated result. A setter that is itself found wrong is no witness against its getter, unless
/// `setter_is_settled`: its annotation was there before the change.
[[nodiscard]] std::optional<Contradiction> weigh_result(const Usage& usage, const Subject& subject,
                                                        bool setter_is_settled);

/// With the getter's annotation, if this is a setter and the getter's own clues allow that annotation.
[[nodiscard]] Clues clues_with_getter(const Usage& usage, const Subject& subject, const Parameter& parameter);
[[nodiscard]] Clues clues_with_setter(const Usage& usage, const Subject& subject, bool setter_is_settled);

}  // namespace docent::checks::evidence
