// Makes one report of those of several jobs that ran the examples of one head, each on another machine.
#pragma once

#include <vector>

#include "checks/model/report.hpp"

namespace docent::checks {

/// What fails anywhere has failed, and an example is skipped or unchecked only if no job ran it. A fix is
/// kept only if every job that ran those lines proposes it. Nothing but findings, examples and `not_checked`
/// is taken from a job. The base is "" if no job got as far as to have one, and no commit if they disagree.
[[nodiscard]] Report merge_jobs(const std::vector<Report>& jobs);

}  // namespace docent::checks
