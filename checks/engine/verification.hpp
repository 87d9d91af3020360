// Applies the proposed fixes to a scratch copy and checks it again.
#pragma once

#include <vector>

#include "checks/engine/analysis.hpp"

namespace docent::checks {

/// The analysis's drafts, with a fix on those whose proposal made their flaw go away and brought no new
/// error, and without those that another's fix removes. All fixes are tried at once, and apart only if that
/// fails.
[[nodiscard]] std::vector<Draft> verify_fixes(const Analysis& analysis, const Runtime& runtime);

}  // namespace docent::checks
