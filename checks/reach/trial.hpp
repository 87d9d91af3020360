// Runs the reached examples of files that the change left alone.
#pragma once

#include "checks/reach/reach.hpp"

namespace docent::checks::reach {

/// Of the results, only `breakages`, `counts` and `not_checked` are filled. An example is in a breakage only
/// if it fails every run at the head and passes every run at the base.
[[nodiscard]] examples::Results try_elsewhere(const Reach& reach, const Change& change,
                                              const Runtime& runtime);

/// Adds them to those of the changed files, but for imports that are known to be broken.
void merge(examples::Results& results, examples::Results elsewhere);

/// Breakages as they stand once fixes have moved the lines.
[[nodiscard]] std::vector<examples::Breakage> carried_over(std::vector<examples::Breakage> breakages,
                                                           const Change& fixed);

}  // namespace docent::checks::reach
