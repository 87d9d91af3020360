// The check job: plans, fetches and judges a pull request's newest head, and saves the report.
#pragma once

#include "service/review/running_checks.hpp"
#include "service/worker/features.hpp"

namespace docent::review {

/// However it ends, a job that will not run again leaves no check run spinning.
[[nodiscard]] worker::Outcome run_check(worker::Context& context, const storage::Job& job,
                                        const worker::Features& features, RunningChecks& running);

/// For the checks that failed without running to an end, because docent died each time.
void end_abandoned_runs(storage::Transaction& transaction);

}  // namespace docent::review
