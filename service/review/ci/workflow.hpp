// `checks: {run_in: actions}`: follows the workflow run that runs a pull request's examples.
#pragma once

#include <optional>
#include <string>

#include "service/worker/features.hpp"
#include "storage/checks.hpp"

namespace docent::review::ci {

/// How far the project's CI is with one head. With nothing set, the change has nothing for it to run.
struct Standing {
    std::optional<checks::Message> awaited;    ///< What the check is waiting for.
    std::optional<checks::Message> obstacle;   ///< Why the examples go unchecked.
    std::optional<webhooks::WorkflowRun> run;  ///< It has ended, and may have reports.

    /// Differs when the result may.
    [[nodiscard]] std::string inputs() const;
};

/// `last` is the pull request's check before this one.
[[nodiscard]] github::Result<Standing> find_standing(worker::Context& context,
                                                     const webhooks::PullRequest& pull,
                                                     const config::Venue& venue, const storage::Check& last);

/// For Request::ci_report: the run's reports as one, with the reason for each that is missing or refused.
[[nodiscard]] github::Result<checks::Report> collect_reports(worker::Context& context,
                                                             const webhooks::PullRequest& pull,
                                                             const Standing& standing, checks::Preset preset);

/// Has a pull request looked at again when its run moves on, and when it has waited for a while.
void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::review::ci
