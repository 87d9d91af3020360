#include "service/review/merge_queue.hpp"

#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/review/check_run.hpp"
#include "service/review/examination.hpp"
#include "service/worker/retries.hpp"

namespace docent::review {
namespace {

/// By the pull request's own settings, so that what a maintainer waived there does not fail it here.
github::Result<Summary> judge_group(worker::Context& context, const storage::Job& job,
                                    const worker::Features& features, const worker::Configuration& config) {
    const nlohmann::json group = nlohmann::json::parse(job.payload);
    webhooks::PullRequest unknown;
    unknown.base.ref = context.repository.default_branch;
    const auto pull = job.thread.number > 0 ? context.read_pull(job.thread.number) : unknown;
    if (!pull) return std::unexpected(pull.error());
    Examination examination(context, *pull, config);
    const auto access =
        examination.plan(job.thread.number > 0 ? features : worker::Features{.judge = features.judge})
            .and_then([&] { return context.client.git_access(context.repository.full_name); });
    if (!access) return std::unexpected(access.error());
    if (examination.hold()) return unchecked_summary(*examination.hold(), config);

    auto report = examination.judge(
        *access, {.base = group.at("base"), .head = job.key, .head_branch = group.at("branch")},
        {.stop = context.stop});
    if (!report) {
        if (context.stop.stop_requested() || report.error().kind == checks::Failure::Kind::Passing)
            return worker::passing_error(messages::plain(report.error().message));
        return unchecked_summary(report.error().message, config);
    }
    context.database.read([&](const auto& transaction) { examination.drop_waived(transaction, *report); });
    if (config.venue.in_actions) report->environment.remarks.push_back({"check.queue_static"});
    return summary_of(*report, config);
}

}  // namespace

worker::Outcome follow_merge_queue(worker::Context& context, const webhooks::Event& event) {
    const auto* group = event.as<webhooks::MergeGroupEvent>();
    if (group == nullptr || event.action != "checks_requested") return {};
    const nlohmann::json payload{{"base", group->base_sha}, {"branch", group->branch}};
    context.database.write([&](storage::Transaction& transaction) {
        storage::enqueue(transaction, {.queue = storage::Queue::Check,
                                       .kind = std::string(kMergeGroupJob),
                                       .thread = context.thread(group->number),
                                       .key = group->head_sha,
                                       .payload = checks::json_text(payload),
                                       .repeat = storage::Repeat::Never});
    });
    return {};
}

worker::Outcome check_merge_group(worker::Context& context, const storage::Job& job,
                                  const worker::Features& features) {
    worker::Outcome outcome = worker::catching([&] {
        return context.configuration()
            .and_then([&](const auto* config) { return judge_group(context, job, features, *config); })
            .transform([&](const Summary& summary) {
                context.database.write(
                    [&](auto& transaction) { show_group_check(transaction, job.thread, job.key, summary); });
            });
    });
    if (worker::is_given_up(job, outcome, context.stop))
        context.database.write([&](auto& transaction) { give_up_merge_group(transaction, job); });
    return outcome;
}

void give_up_merge_group(storage::Transaction& transaction, const storage::Job& job) {
    show_group_check(transaction, job.thread, job.key,
                     unchecked_summary({.key = "check.queue_gave_up"},
                                       worker::saved_configuration(transaction, job.thread.repository_id)));
}

}  // namespace docent::review
