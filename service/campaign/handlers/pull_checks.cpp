#include "service/campaign/handlers/pull_checks.hpp"

#include <absl/strings/str_join.h>

#include "checks/model/goal.hpp"
#include "checks/model/serialise.hpp"
#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/tasks/hidden_findings.hpp"
#include "service/campaign/tasks/remarks.hpp"
#include "storage/checks.hpp"

namespace docent::campaign {
namespace {

/// A check run's title is short.
constexpr std::size_t kMaxTasksInTitle = 3;

std::optional<checks::Message> unfinished(WorkLeft left, checks::Goal goal) {
    if (left.tasks.empty()) return std::nullopt;
    if (left.tasks.size() > kMaxTasksInTitle) {
        left.tasks.resize(kMaxTasksInTitle);
        left.tasks.emplace_back("…");
    }
    return checks::Message{
        "campaign.left." + checks::name_of(goal),
        {{"tasks", absl::StrJoin(left.tasks, ", ")}, {"count", std::to_string(left.count)}}};
}

}  // namespace

worker::Outcome plan_campaign_check(worker::Context& context, const webhooks::PullRequest& pull,
                                    worker::CheckPlan& plan) {
    return context.configuration().transform([&](const worker::Configuration* configuration) {
        const auto title = read_title(pull.title, configuration->campaigns);
        if (title.campaign == nullptr) return;
        if (title.campaign->preset) plan.settings.preset = *title.campaign->preset;
        const auto goal = title.reverts ? checks::Goal::None : title.campaign->goal;
        if (goal == checks::Goal::None) return;
        plan.settings.goal = goal;
        plan.amend_inputs = title.campaign->id + storage::as_lines(title.tasks.spelt());
        plan.amend = [&context, thread = context.thread(pull.number), campaign = title.campaign->id,
                      tasks = title.tasks, goal](checks::Report& report) {
            context.database.read([&](const storage::Transaction& transaction) {
                keep_findings_hidden_by_any(last_report(transaction, thread), report);
                const auto ledger =
                    TaskStore{context.services, thread.repository_id, campaign}.load(transaction);
                report.unfinished = unfinished(
                    work_left(report.files, storage::watched_files(transaction, thread.repository_id), ledger,
                              ledger.as_meant(tasks).ids, goal),
                    goal);
            });
        };
    });
}

checks::Report last_report(const storage::Transaction& transaction, storage::Thread pull) {
    return checks::read_report(storage::saved_report(transaction, pull)).value_or(checks::Report{});
}

}  // namespace docent::campaign
