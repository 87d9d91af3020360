// Everything a feature can add to the service.
//
//     void install(worker::Features& features, const worker::Services& services) {
//         features.on_pull.push_back(link_tasks);
//         features.jobs["board"] = write_board;
//         features.timers.push_back({.name = "idle claims", .period = 1min, .run = release_idle_claims});
//     }
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"
#include "service/http/route.hpp"
#include "service/worker/context.hpp"
#include "webhooks/events.hpp"

namespace docent::worker {

class Judge;

/// Runs at start and then every `period` of the database's clock, on a thread of its own. It should be
/// quick, or heed the stop token. An exception is logged.
struct Timer {
    std::string name;
    storage::Duration period;
    std::function<void(const std::stop_token&)> run;
};

/// How a pull request is about to be checked.
struct CheckPlan {
    checks::Settings settings;  ///< The repository's, to begin with.
    /// If set, nothing runs and the check run says this. Request a check once the reason is gone.
    std::optional<checks::Message> hold;
    /// Changes the report before it is saved and shown.
    std::function<void(checks::Report&)> amend;
    std::string amend_inputs;  ///< What `amend` depends on. When that differs, the check runs again.
};

/// A pull request as GitHub has it now, and the event that led to reading it.
struct PullUpdate {
    const webhooks::PullRequest& pull;
    const webhooks::Event& event;
};

/// Filled before the service starts. Hooks run in the order they were added; one that fails stops no other,
/// but all of them run again when the job is retried.
struct Features {
    /// Every event of a workable repository, one at a time for each repository. The event may be stale.
    std::vector<std::function<Outcome(Context&, const webhooks::Event&)>> on_event;

    /// After any `pull_request` or `pull_request_review` event, once the pull request is read and saved.
    std::vector<std::function<Outcome(Context&, const PullUpdate&)>> on_pull;

    /// By NewJob::kind, in whichever queue. A job in Queue::Event takes its turn with the repository's
    /// events. Only jobs in Queue::Write may write to GitHub.
    std::map<std::string, std::function<Outcome(Context&, const storage::Job&)>> jobs;

    /// On a check worker, before each check.
    std::vector<std::function<Outcome(Context&, const webhooks::PullRequest&, CheckPlan&)>> plan_check;

    /// Inside the transaction that saves a report, so it must not call GitHub: ask for a job instead.
    std::vector<std::function<void(storage::Transaction&, storage::Thread, const checks::Report&)>> on_report;

    /// Runs the checks. Without one, no job of Queue::Check is started.
    std::shared_ptr<Judge> judge;

    std::vector<Timer> timers;
    std::vector<http::Route> routes;
};

}  // namespace docent::worker
