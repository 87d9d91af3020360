#include "service/review/ci/workflow.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "checks/engine/matrix.hpp"
#include "checks/model/serialise.hpp"
#include "checks/project/path_filter.hpp"
#include "service/github/readers.hpp"
#include "service/review/ci/artifact.hpp"
#include "storage/pulls.hpp"

namespace docent::review::ci {
namespace {

using checks::Message;
using checks::Report;
using webhooks::WorkflowRun;

/// GitHub creates a run within seconds, even one that then waits for a runner. A check that has heard
/// nothing for this long looks again, since a delivery can be lost.
constexpr std::chrono::minutes kPatience{10};
/// GitHub cancels a job that has been queued for as long.
constexpr std::chrono::hours kLongestWorkflowRun{24};
constexpr std::size_t kMaxJobs = 20;

bool changes_workflow(const github::PullFile& file, const config::Venue& venue) {
    return file.path == venue.workflow_path() || file.previous_path == venue.workflow_path();
}

bool may_concern_examples(const github::PullFile& file) {
    return checks::is_python(file.path) || checks::is_python(file.previous_path) ||
           checks::is_page(file.path);
}

/// One commit can be the head of several pull requests, from several forks.
std::optional<WorkflowRun> latest_run(std::vector<WorkflowRun> runs, const webhooks::PullRequest& pull,
                                      const config::Venue& venue) {
    std::erase_if(runs, [&](const WorkflowRun& run) {
        return run.path != venue.workflow_path() || run.event != "pull_request" ||
               std::tie(run.head.sha, run.head.ref, run.head.repository_id) !=
                   std::tie(pull.head.sha, pull.head.ref, pull.head.repository_id);
    });
    if (runs.empty()) return std::nullopt;
    // A label or an edit may start a run whose jobs are all skipped.
    return std::ranges::max(runs, {}, [](const WorkflowRun& run) {
        return std::tuple(run.conclusion != "skipped", run.started_at, run.id);
    });
}

Message about_run(const char* key, const WorkflowRun& run) {
    return {key, {{"url", run.url}}};
}

Standing standing_of(const WorkflowRun& run, storage::Time now) {
    // A first-time contributor's run is reported as completed, and an environment's as waiting.
    if (run.conclusion == "action_required" || run.status == "action_required" || run.status == "waiting")
        return {.obstacle = about_run("examples.ci.needs_approval", run)};
    if (run.conclusion == "cancelled") return {.obstacle = about_run("examples.ci.cancelled", run)};
    if (run.status == "completed") return {.run = run};
    if (now - run.started_at > kLongestWorkflowRun)
        return {.obstacle = about_run("examples.ci.too_slow", run)};
    return {.awaited = about_run("check.awaiting_run", run)};
}

bool has_waited(const storage::Check& last, const std::string& head, storage::Time now) {
    using enum storage::CheckState;
    const bool concluded = last.state == Success || last.state == Neutral || last.state == Failure;
    return last.head == head && (concluded || (last.state == Running && now - last.updated_at >= kPatience));
}

/// A job that was run again has uploaded again, under the same name.
std::map<std::string, github::Artifact> newest_reports(std::vector<github::Artifact> artifacts) {
    std::ranges::sort(artifacts, {}, [](const auto& each) { return std::pair(each.created_at, each.id); });
    std::map<std::string, github::Artifact> by_name;
    for (const github::Artifact& artifact : artifacts) {
        if (artifact.name.starts_with(kArtifactPrefix)) by_name[artifact.name] = artifact;
    }
    return by_name;
}

/// One that is refused stands as a report of nothing but the reason.
github::Result<Report> report_in(worker::Context& context, const github::Artifact& artifact,
                                 const Subject& subject, const WorkflowRun& run) {
    const auto refused = [&](const std::string& why) {
        spdlog::warn("artifact {} of run {} is refused: {}", artifact.id, run.id, why);
        const Message reason{"examples.ci.refused",
                             {{"name", artifact.name}, {"url", run.url}, {"why", why}}};
        return Report{.not_checked = {{"", reason}}};
    };
    if (artifact.expired) return refused("examples.ci.why.expired");
    if (std::cmp_greater(artifact.bytes, kMaxZipBytes)) return refused("examples.ci.why.too_large");
    const auto zip =
        github::download_artifact(context.client, context.repository.full_name, artifact.id, kMaxZipBytes);
    if (!zip && zip.error().not_found()) return refused("examples.ci.why.expired");
    return zip.transform([&](const std::string& bytes) {
        auto report = read_artifact(bytes, subject);
        return report ? *std::move(report) : refused(report.error().message.key);
    });
}

Report only_reason(Message reason) {
    return {.not_checked = {{"", std::move(reason)}}};
}

worker::Outcome follow_run(worker::Context& context, const webhooks::Event& event) {
    const auto* run = event.as<webhooks::WorkflowRunEvent>();
    if (run == nullptr || run->event != "pull_request") return {};
    const config::Venue venue = context.database.read([&](const storage::Transaction& transaction) {
        return worker::saved_configuration(transaction, context.repository.id).venue;
    });
    if (!venue.in_actions || run->path != venue.workflow_path()) return {};
    context.database.write([&](storage::Transaction& transaction) {
        for (const int pull : storage::open_pulls_at(transaction, context.repository.id, run->head.sha)) {
            if (storage::is_followed(transaction, context.thread(pull)))
                storage::request_check(transaction, context.thread(pull));
        }
    });
    return {};
}

void wake_waiting_checks(storage::Transaction& transaction) {
    for (const storage::Thread pull : storage::waiting_checks(transaction, transaction.now() - kPatience))
        storage::request_check(transaction, pull);
}

}  // namespace

std::string Standing::inputs() const {
    if (run) return fmt::format("{} {} {}", run->id, run->attempt, run->conclusion);
    return obstacle ? checks::serialise(*obstacle) : "";
}

github::Result<Standing> find_standing(worker::Context& context, const webhooks::PullRequest& pull,
                                       const config::Venue& venue, const storage::Check& last) {
    const auto naming = [&](const char* key) { return Message{key, {{"workflow", venue.workflow_path()}}}; };
    if (pull.changed_files > github::kMaxListedFiles)
        return Standing{.obstacle = naming("examples.ci.too_many_files")};
    const auto files = github::list_pull_files(context.client, context.repository.full_name, pull.number);
    if (!files) return std::unexpected(files.error());
    if (std::ranges::any_of(*files, [&](const auto& file) { return changes_workflow(file, venue); }))
        return Standing{.obstacle = naming("examples.ci.workflow_changed")};
    if (std::ranges::none_of(*files, may_concern_examples)) return Standing{};

    auto runs = github::list_pull_runs(context.client, context.repository.full_name, pull.head.sha);
    // The second is GitHub's refusal to make a token with a permission that was not granted.
    if (!runs && runs.error().kind == github::Error::Kind::permanent &&
        (runs.error().status == 403 || runs.error().status == 422))
        return Standing{.obstacle = Message{"examples.ci.no_permission"}};
    if (!runs) return std::unexpected(runs.error());
    const storage::Time now = context.database.clock().now();
    if (const auto run = latest_run(*std::move(runs), pull, venue)) return standing_of(*run, now);
    if (has_waited(last, pull.head.sha, now)) return Standing{.obstacle = naming("examples.ci.never_came")};
    return Standing{.awaited = naming("check.awaiting_workflow")};
}

github::Result<Report> collect_reports(worker::Context& context, const webhooks::PullRequest& pull,
                                       const Standing& standing, checks::Preset preset) {
    if (!standing.run) return standing.obstacle.transform(only_reason).value_or(Report{});
    const WorkflowRun& run = *standing.run;
    const auto artifacts = github::list_artifacts(context.client, context.repository.full_name, run.id)
                               .transform(newest_reports);
    if (!artifacts) return std::unexpected(artifacts.error());
    if (artifacts->empty()) return only_reason(about_run("examples.ci.no_report", run));
    if (artifacts->size() > kMaxJobs)
        return only_reason(
            {"examples.ci.too_many_jobs", {{"url", run.url}, {"most", std::to_string(kMaxJobs)}}});

    const Subject subject{context.repository.id, pull.number, pull.head.sha, run.id, preset};
    std::vector<Report> jobs;
    for (const auto& [name, artifact] : *artifacts) {
        auto report = report_in(context, artifact, subject, run);
        if (!report) return report;
        jobs.push_back(*std::move(report));
    }
    Report merged = checks::merge_jobs(jobs);
    // A job that failed matters if it may be the one that could have run these.
    if (run.conclusion != "success" && !merged.examples.skipped_for.empty())
        merged.not_checked.push_back({"", about_run("examples.ci.job_failed", run)});
    return merged;
}

void install(worker::Features& features, const worker::Services& services) {
    features.on_event.emplace_back(follow_run);
    features.timers.push_back(
        {.name = "looking for workflow runs",
         .period = std::chrono::minutes(1),
         .run = [services](const std::stop_token&) { services.database.write(wake_waiting_checks); }});
}

}  // namespace docent::review::ci
