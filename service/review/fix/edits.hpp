// Turns a report's fixes into files, and judges the report of those files. A pull request's code has had a
// hand in every report, so no edit is taken on trust.
#pragma once

#include <vector>

#include "checks/model/report.hpp"
#include "checks/system/git/commit.hpp"
#include "checks/system/git/repository.hpp"

namespace docent::review::fix {

/// The files at the report's head after the fixes of `chosen`. Fails unless each edit is of its finding's own
/// file, that file is one that the report checked, and the lines are as the edit says.
[[nodiscard]] checks::Result<std::vector<checks::git::NewContent>> fixed_files(
    const checks::git::Repository& mirror, const checks::Report& report,
    const std::vector<checks::Finding>& chosen);

/// docent commits nothing under .github/, and GitHub's API has no way to keep a file executable.
[[nodiscard]] bool may_commit(const checks::git::NewContent& file);

/// Whether the `fixed` findings are gone, no error is new, and no more went unchecked.
[[nodiscard]] bool is_improvement(const checks::Report& before, const std::vector<checks::Finding>& fixed,
                                  const checks::Report& after);

}  // namespace docent::review::fix
