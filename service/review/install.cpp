#include "service/review/install.hpp"

#include <memory>
#include <set>

#include "service/review/check_job.hpp"
#include "service/review/check_run.hpp"
#include "service/review/ci/workflow.hpp"
#include "service/review/merge_queue.hpp"
#include "service/review/posting.hpp"
#include "service/review/replies.hpp"
#include "service/review/resolving.hpp"
#include "service/review/turn.hpp"
#include "service/review/welcome.hpp"
#include "storage/pulls.hpp"

namespace docent::review {
namespace {

using worker::Outcome;

/// Another base changes the diff, and another title may choose a campaign's preset.
bool may_change_the_result(const webhooks::Event& event) {
    static const std::set<std::string> actions{"opened", "reopened", "synchronize", "ready_for_review",
                                               "closed"};
    const auto* detail = event.as<webhooks::PullRequestEvent>();
    return detail != nullptr &&
           (actions.contains(event.action) || detail->previous.base || detail->previous.title);
}

Outcome follow_head(worker::Context& context, const worker::PullUpdate& update, RunningChecks& running) {
    if (may_change_the_result(update.event)) {
        const storage::Thread pull = context.thread(update.pull.number);
        context.database.write([&](auto& transaction) { storage::request_check(transaction, pull); });
        running.stop_unless_at(pull, update.pull.open ? update.pull.head.sha : "");
    }
    return {};
}

Outcome follow_turn(worker::Context& context, const worker::PullUpdate& update) {
    context.database.write([&](storage::Transaction& transaction) {
        show_turn(transaction, context.thread(update.pull.number),
                  worker::saved_configuration(transaction, context.repository.id).turn_labels);
    });
    return {};
}

void rerun_at(worker::Context& context, const std::string& head, std::optional<int> number) {
    context.database.write([&](storage::Transaction& transaction) {
        for (const int pull : number ? std::vector{*number}
                                     : storage::open_pulls_at(transaction, context.repository.id, head)) {
            storage::request_check(transaction, context.thread(pull), storage::Force::Yes);
        }
    });
}

/// GitHub sends these only to the App that owns the run, and only for someone with write access.
Outcome rerun_on_request(worker::Context& context, const webhooks::Event& event) {
    if (event.action != "rerequested" && event.action != "requested_action") {
        return {};
    }
    if (const auto* check = event.as<webhooks::CheckRunEvent>();
        check != nullptr && check->run.name == kCheckRunName && check->requested_action != kFixButton) {
        rerun_at(context, check->run.head_sha, pull_of(check->run));
    } else if (const auto* suite = event.as<webhooks::CheckSuiteEvent>()) {
        rerun_at(context, suite->head_sha, std::nullopt);
    }
    return {};
}

}  // namespace

void install(worker::Features& features, const worker::Services& services) {
    const auto running = std::make_shared<RunningChecks>();
    features.on_pull.emplace_back([running](worker::Context& context, const worker::PullUpdate& update) {
        return follow_head(context, update, *running);
    });
    features.on_pull.emplace_back(welcome_author);
    features.on_pull.emplace_back(label_outsider);
    features.on_pull.emplace_back(follow_turn);
    features.on_event.emplace_back(follow_merge_queue);
    features.on_event.emplace_back(rerun_on_request);
    features.on_event.emplace_back(look_for_twin_review);
    features.jobs.emplace(storage::kCheckJob,
                          [running, &features](worker::Context& context, const storage::Job& job) {
                              return run_check(context, job, features, *running);
                          });
    features.jobs.emplace(kMergeGroupJob, [&features](worker::Context& context, const storage::Job& job) {
        return check_merge_group(context, job, features);
    });
    features.jobs.emplace(kCheckRunJob, send_check_run);
    features.jobs.emplace(kReviewJob, send_review);
    features.jobs.emplace(kEditCommentJob, send_comment_edit);
    features.jobs.emplace(kResolveJob, resolve_threads);
    features.jobs.emplace(kTurnJob, send_turn_label);
    install_replies(features);
    ci::install(features, services);
    features.timers.push_back(
        {.name = "ending abandoned check runs",
         .period = std::chrono::hours(1),
         .run = [services](const std::stop_token&) { services.database.write(end_abandoned_runs); }});
}

}  // namespace docent::review
