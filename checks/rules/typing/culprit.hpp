// Traces one of mypy's errors back to the changed annotation that caused it.
#pragma once

#include <vector>

#include "checks/rules/typing/sites.hpp"

namespace docent::checks::typing {

/// The nearest of the `suspects`, from any changed file, whose type reaches the failing expression: the
/// result it is returned as, the parameter it is passed for, or a name, attribute or call that it is
/// computed from. Null if none does.
///
/// Names are matched by spelling. Where a wrong match would blame the change for an old flaw, ask for
/// `corroborated`: the error must then also quote a type from the annotation.
[[nodiscard]] const Site* find_culprit(const ChangedFile& file, const Diagnostic& error,
                                       const std::vector<Site>& suspects, bool corroborated);

}  // namespace docent::checks::typing
