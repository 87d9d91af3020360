#include "service/review/check_job.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "checks/engine/rule_set.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "checks/project/environments/environments.hpp"
#include "checks/system/git/mirror.hpp"
#include "service/review/check_process.hpp"
#include "service/review/check_run.hpp"
#include "service/review/posting.hpp"
#include "service/worker/events.hpp"
#include "service/worker/retries.hpp"

namespace docent::review {
namespace {

using storage::CheckState;
using worker::Outcome;

/// Ends the check run that is spinning, if there is one.
template <typename Summarise>
void end_open_run(storage::Transaction& transaction, storage::Thread pull, Summarise summarise) {
    const storage::Check check = storage::find_check(transaction, pull);
    if (check.state == CheckState::Running) {
        const config::RepositoryConfig config = worker::saved_configuration(transaction, pull.repository_id);
        show_check(transaction, pull, check.head, summarise(config), config);
    }
}

Summary given_up_summary(const config::RepositoryConfig& config) {
    return unchecked_summary({.key = "check.gave_up"}, config);
}

/// One check of an open pull request.
class PullCheck {
public:
    PullCheck(worker::Context& context, const worker::Features& features, const webhooks::PullRequest& pull,
              const worker::Configuration& config)
        : context_(context),
          features_(features),
          pull_(pull),
          thread_(context.thread(pull.number)),
          config_(config),
          plan_{.settings = config.checks},
          last_(context.database.read(
              [&](const auto& transaction) { return storage::find_check(transaction, thread_); })) {}

    Outcome run(const std::stop_token& stop) {
        if (const Outcome planned = plan(); !planned) {
            return planned;
        }
        if (!forced() && last_.inputs == inputs()) {
            return {};
        }
        if (plan_.hold) {
            conclude_held(*plan_.hold);
            return {};
        }
        context_.database.write(
            [&](storage::Transaction& transaction) { show(transaction, running_summary(config_)); });
        const auto access = context_.client.git_access(context_.repository.full_name);
        if (!access) {
            return std::unexpected(access.error());
        }
        const auto started = std::chrono::steady_clock::now();
        checks::Result<checks::Report> report = judge(*access, stop);
        if (!report) {
            return after_failure(report.error(), stop);
        }
        for (auto* findings : {&report->findings, &report->preexisting}) {
            std::erase_if(*findings,
                          [&](const checks::Finding& finding) { return is_ignored(finding.rule); });
        }
        conclude(*report, std::chrono::ceil<storage::Duration>(std::chrono::steady_clock::now() - started));
        if (const auto tidied = checks::git::tidy_mirror(mirror(), stop); !tidied && !stop.stop_requested()) {
            spdlog::warn("the mirror was not repacked: {}", messages::plain(tidied.error().message));
        }
        return {};
    }

private:
    [[nodiscard]] bool forced() const { return last_.reruns_asked != last_.reruns_made; }

    Outcome plan() {
        for (const auto& adjust : features_.plan_check) {
            if (const Outcome adjusted = adjust(context_, pull_, plan_); !adjusted) {
                return adjusted;
            }
        }
        if (config_.mistake) {
            plan_.hold = config_.mistake;
        }
        if (!plan_.hold && !config_.environment.empty()) {
            const checks::environments::Registry environments(context_.services.settings.data_dir);
            const auto python = environments.python_for(config_.environment, context_.repository.full_name);
            python_ = python.value_or("");
            plan_.hold = python ? std::nullopt : std::optional(python.error().message);
        }
        return {};
    }

    [[nodiscard]] std::string inputs() const {
        return checks::digest({pull_.head.sha, pull_.base.ref, checks::serialise(plan_.settings),
                               python_.native(), plan_.hold ? messages::plain(*plan_.hold) : ""});
    }

    /// Whether the rule is off for this pull request alone.
    [[nodiscard]] bool is_ignored(std::string_view rule) const {
        return std::ranges::contains(plan_.settings.disable, rule) &&
               !std::ranges::contains(config_.checks.disable, rule);
    }

    /// An ignored rule that outranks others still runs, or its remark would come back under their name.
    [[nodiscard]] checks::Settings settings_to_run() const {
        checks::Settings settings = plan_.settings;
        for (const auto& rule : checks::all_rules()) {
            if (!rule.outranks.empty() && is_ignored(rule.name)) {
                std::erase(settings.disable, rule.name);
            }
        }
        return settings;
    }

    [[nodiscard]] std::filesystem::path mirror() const {
        return context_.services.settings.mirrors_dir() / fmt::format("{}.git", thread_.repository_id);
    }

    [[nodiscard]] checks::Result<checks::Report> judge(const github::GitAccess& access,
                                                       const std::stop_token& stop) const {
        const config::ServerSettings& server = context_.services.settings;
        const auto fetched = checks::git::fetch_pull(
            mirror(),
            {.url = access.url, .token = access.token, .number = pull_.number, .base_branch = pull_.base.ref},
            stop);
        if (!fetched) {
            return std::unexpected(fetched.error());
        }
        if (fetched->head != pull_.head.sha) {
            return checks::fail(checks::Failure::Kind::Passing, "check.head_moved");
        }
        return check_in_child({.base = fetched->base,
                               .head = fetched->head,
                               .settings = settings_to_run(),
                               .environment = config_.environment},
                              {.repository = mirror(),
                               .python = python_,
                               .capabilities = server.capabilities,
                               .cache_dir = server.cache_dir(),
                               .repository_key = std::to_string(thread_.repository_id)},
                              stop);
    }

    Outcome after_failure(const checks::Failure& failure, const std::stop_token& stop) {
        const std::string reason = messages::plain(failure.message);
        if (stop.stop_requested() && !context_.stop.stop_requested()) {
            spdlog::info("the check of {} gave way to a newer event", pull_.head.sha);
            return {};
        }
        if (stop.stop_requested() || failure.kind == checks::Failure::Kind::Passing) {
            return worker::passing_error(reason);
        }
        spdlog::warn("{} could not be checked: {}", pull_.head.sha, reason);
        context_.database.write([&](storage::Transaction& transaction) {
            finish(transaction, unchecked_summary(failure.message, config_));
        });
        return {};
    }

    void conclude_held(const checks::Message& reason) {
        spdlog::info("{} is not checked: {}", pull_.head.sha, messages::plain(reason));
        Summary summary = unchecked_summary(reason, config_);
        summary.state = CheckState::Held;
        context_.database.write([&](storage::Transaction& transaction) { finish(transaction, summary); });
    }

    void conclude(const checks::Report& report, storage::Duration took) {
        const Summary summary = summary_of(report, config_);
        spdlog::info("checked {} in {} ms: {}, {} findings", report.head, took.count(), summary.conclusion,
                     report.findings.size());
        context_.database.write([&](storage::Transaction& transaction) {
            storage::save_report(transaction, thread_, checks::serialise(report), took);
            record_findings(transaction, thread_, report, plan_.settings, config_.languages);
            finish(transaction, summary);
            for (const auto& hook : features_.on_report) {
                hook(transaction, thread_, report);
            }
        });
    }

    storage::Check show(storage::Transaction& transaction, const Summary& summary) const {
        // A command can ask for the check of a pull request that is older than the installation.
        if (!storage::find_pull(transaction, thread_)) {
            storage::save_pull(transaction, worker::record_of(context_, pull_));
        }
        return show_check(transaction, thread_, pull_.head.sha, summary, config_);
    }

    void finish(storage::Transaction& transaction, const Summary& summary) const {
        storage::Check check = show(transaction, summary);
        check.inputs = inputs();
        check.reruns_made = last_.reruns_asked;
        storage::save_check(transaction, thread_, check);
    }

    worker::Context& context_;
    const worker::Features& features_;
    const webhooks::PullRequest& pull_;
    storage::Thread thread_;
    const worker::Configuration& config_;
    worker::CheckPlan plan_;
    std::filesystem::path python_;
    storage::Check last_;
};

Outcome check_newest_head(worker::Context& context, storage::Thread thread, const worker::Features& features,
                          RunningChecks& running) {
    const auto pull = context.read_pull(thread.number);
    if (!pull) {
        return std::unexpected(pull.error());
    }
    if (!pull->open) {
        context.database.write(
            [&](auto& transaction) { end_open_run(transaction, thread, cancelled_summary); });
        return {};
    }
    const RunningChecks::Entry entry(running, thread, pull->head.sha, context.stop);
    return context.configuration().and_then([&](const worker::Configuration* config) {
        return PullCheck(context, features, *pull, *config).run(entry.token());
    });
}

}  // namespace

Outcome run_check(worker::Context& context, const storage::Job& job, const worker::Features& features,
                  RunningChecks& running) {
    Outcome outcome =
        worker::catching([&] { return check_newest_head(context, job.thread, features, running); });
    const storage::Ending::Kind ending =
        worker::ending_of(job, outcome, {}, context.stop.stop_requested()).kind;
    if (!outcome && (ending == storage::Ending::Kind::Failed || ending == storage::Ending::Kind::Done)) {
        context.database.write(
            [&](auto& transaction) { end_open_run(transaction, job.thread, given_up_summary); });
    }
    return outcome;
}

void end_abandoned_runs(storage::Transaction& transaction) {
    for (const storage::Job& job : storage::failed_jobs(transaction)) {
        if (job.kind == storage::kCheckJob) {
            end_open_run(transaction, job.thread, given_up_summary);
        }
    }
}

}  // namespace docent::review
