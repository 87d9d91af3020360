#include "service/review/check_job.hpp"

#include <spdlog/spdlog.h>

#include "checks/model/serialise.hpp"
#include "service/review/check_run.hpp"
#include "service/review/ci/workflow.hpp"
#include "service/review/examination.hpp"
#include "service/review/local_judge.hpp"
#include "service/review/merge_queue.hpp"
#include "service/review/posting.hpp"
#include "service/review/turn.hpp"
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
        show_turn(transaction, pull, config.turn_labels);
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
          examination_(context, pull, config),
          last_(context.database.read(
              [&](const auto& transaction) { return storage::find_check(transaction, thread_); })) {}

    Outcome run(const std::stop_token& stop) {
        if (const Outcome planned = examination_.plan(features_); !planned) {
            return planned;
        }
        if (config_.venue.in_actions && !examination_.hold()) {
            auto standing = ci::find_standing(context_, pull_, config_.venue, last_);
            if (!standing) {
                return std::unexpected(standing.error());
            }
            ci_ = *std::move(standing);
        }
        if (ci_.awaited) {
            wait_for(*ci_.awaited);
            return {};
        }
        if (!forced() && last_.inputs == inputs()) {
            return {};
        }
        if (const auto& hold = examination_.hold()) {
            conclude_held(*hold);
            return {};
        }
        return judge(stop);
    }

private:
    Outcome judge(const std::stop_token& stop) {
        context_.database.write(
            [&](storage::Transaction& transaction) { show(transaction, running_summary(config_)); });
        auto from_ci = ci::collect_reports(context_, pull_, ci_, examination_.settings().preset);
        if (!from_ci) {
            return std::unexpected(from_ci.error());
        }
        const auto access = context_.client.git_access(context_.repository.full_name);
        if (!access) {
            return std::unexpected(access.error());
        }
        const auto started = std::chrono::steady_clock::now();
        checks::Result<checks::Report> report = examination_.judge(
            *access, {.head = pull_.head.sha, .ci_report = *std::move(from_ci)},
            {.stop = stop, .progress = [this](const checks::Message& step) { show_progress(step); }});
        if (!report) {
            return after_failure(report.error(), stop);
        }
        conclude(*report, std::chrono::ceil<storage::Duration>(std::chrono::steady_clock::now() - started));
        tidy_mirror(examination_.mirror(), stop);
        return {};
    }

    [[nodiscard]] bool forced() const { return last_.reruns_asked != last_.reruns_made; }

    [[nodiscard]] std::string inputs() const {
        return examination_.inputs() + (config_.venue.in_actions ? " ci " + ci_.inputs() : "");
    }

    /// The check run goes on spinning, and the worker is free.
    void wait_for(const checks::Message& awaited) {
        Summary summary = running_summary(config_);
        summary.overview = messages::markdown(awaited, config_.languages);
        context_.database.write([&](storage::Transaction& transaction) {
            storage::Check check = show(transaction, summary);
            check.inputs = storage::kWaiting;
            storage::save_check(transaction, thread_, check);
        });
    }

    /// Only the building of an environment takes long enough to be worth a write.
    void show_progress(const checks::Message& step) {
        const bool building = step.key.starts_with("progress.environment.");
        const std::string key = building ? step.key : "";
        const auto now = std::chrono::steady_clock::now();
        if (key == shown_step_ && (!building || now - shown_at_ < std::chrono::minutes(1))) {
            return;
        }
        shown_step_ = key;
        shown_at_ = now;
        Summary summary = running_summary(config_);
        if (building) {
            summary.title = messages::plain_line(step, config_.languages);
            summary.overview = messages::markdown({"env.building"}, config_.languages);
        }
        context_.database.write([&](storage::Transaction& transaction) { show(transaction, summary); });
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

    void conclude(checks::Report& report, storage::Duration took) {
        context_.database.write([&](storage::Transaction& transaction) {
            // Only now, since a finding may have been dismissed while the check ran.
            examination_.drop_waived(transaction, report);
            const Summary summary = summary_of(report, config_);
            spdlog::info("checked {} in {} ms: {}, {} findings", report.head, took.count(),
                         summary.conclusion, report.findings.size());
            storage::save_report(transaction, thread_, checks::serialise(report), took);
            record_findings(transaction, thread_, report, examination_.settings(), config_.languages);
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
        show_turn(transaction, thread_, config_.turn_labels);
    }

    worker::Context& context_;
    const worker::Features& features_;
    const webhooks::PullRequest& pull_;
    storage::Thread thread_;
    const worker::Configuration& config_;
    Examination examination_;
    storage::Check last_;
    ci::Standing ci_;
    std::string shown_step_;
    std::chrono::steady_clock::time_point shown_at_;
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
    if (worker::is_given_up(job, outcome, context.stop)) {
        context.database.write(
            [&](auto& transaction) { end_open_run(transaction, job.thread, given_up_summary); });
    }
    return outcome;
}

void end_abandoned_runs(storage::Transaction& transaction) {
    for (const storage::Job& job : storage::failed_jobs(transaction)) {
        if (job.kind == storage::kCheckJob) {
            end_open_run(transaction, job.thread, given_up_summary);
        } else if (job.kind == kMergeGroupJob) {
            give_up_merge_group(transaction, job);
        }
    }
}

}  // namespace docent::review
