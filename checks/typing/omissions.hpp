// Says what a type checker could not look at, and why.
#pragma once

#include <vector>

#include "checks/typing/subjects.hpp"

namespace docent::checks::typing {

/// Crashes, files that it could not read, plugins it could not load, and imports that the change added
/// and that exist nowhere. An import that the base also has is nobody's news, and is left out.
[[nodiscard]] std::vector<NotChecked> omissions(const Change& change, const examples::Catalogue& catalogue,
                                                const Subjects& subjects, const tools::Diagnoses& found,
                                                const Request& request);

}  // namespace docent::checks::typing
