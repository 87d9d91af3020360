#include "service/review/fix/trial.hpp"

#include <algorithm>

#include <absl/strings/escaping.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/serialise.hpp"
#include "service/review/comment.hpp"
#include "service/review/examination.hpp"
#include "service/review/fix/commit.hpp"
#include "service/review/fix/edits.hpp"
#include "service/review/replies.hpp"
#include "service/worker/retries.hpp"
#include "storage/checks.hpp"
#include "storage/findings.hpp"
#include "storage/fix_commits.hpp"

namespace docent::review::fix {
namespace {

using checks::Message;
using checks::Report;
using checks::git::NewContent;

/// A patch is never cut, so it must leave room for the rest of its comment.
constexpr std::size_t kMaxPatchBytes = 55'000;
/// Whole files go to GitHub in one request, which it abandons after ten seconds.
constexpr std::size_t kMaxCommitMiB = 8;

/// Names rules only: a path could close an issue or skip CI.
std::string description_of(const std::vector<checks::Finding>& fixed, const Request& request) {
    std::map<std::string, int> counts;
    for (const checks::Finding& finding : fixed) ++counts[finding.rule];
    std::string text;
    for (const auto& [rule, count] : counts) text += fmt::format("- {}: {}\n", rule, count);
    return fmt::format("{}\nRequested by {}.", text, request.asker.login);
}

/// Findings on the same lines share an edit, which would bring in what a maintainer turned down.
bool carries_dismissed(const checks::Fix& fix, const std::vector<storage::FindingRecord>& records) {
    for (const storage::FindingRecord& record : records) {
        if (!record.dismissal) continue;
        const auto dismissed = checks::read_finding(record.finding).value_or(checks::Finding{});
        for (const checks::Edit& unwanted : dismissed.fix.value_or(checks::Fix{}).edits) {
            const auto is_it = [&](const checks::Edit& edit) {
                return std::tie(edit.path, edit.original, edit.replacement) ==
                       std::tie(unwanted.path, unwanted.original, unwanted.replacement);
            };
            if (unwanted.lines.overlaps(dismissed.lines) && std::ranges::any_of(fix.edits, is_it))
                return true;
        }
    }
    return false;
}

class Trial {
public:
    Trial(worker::Context& context, const Request& request, const webhooks::PullRequest& pull,
          const worker::Configuration& config)
        : context_(context),
          request_(request),
          pull_(pull),
          thread_(context.thread(pull.number)),
          languages_(config.languages),
          in_actions_(config.venue.in_actions),
          examination_(context, pull, config) {}

    worker::Outcome run(const worker::Features& features) {
        const auto obstacle = examination_.plan(features).and_then(
            [&] { return obstacle_to(context_, pull_, request_.asker); });
        if (!obstacle) return std::unexpected(obstacle.error());
        const auto access = context_.client.git_access(context_.repository.full_name);
        if (!access) return std::unexpected(access.error());
        access_ = *access;
        const auto tried = examination_.fetch(access_, context_.stop).and_then([&](const auto& fetched) {
            return attempt(fetched.base, *obstacle);
        });
        if (tried) return {};
        if (context_.stop.stop_requested() || tried.error().kind == checks::Failure::Kind::Passing)
            return worker::passing_error(messages::plain(tried.error().message));
        context_.database.write([&](storage::Transaction& transaction) {
            answer(transaction, thread_, request_, tried.error().message, patch_);
        });
        return {};
    }

private:
    /// A failure that is not Passing is the answer.
    checks::Result<void> attempt(const std::string& base, std::optional<Message> obstacle) {
        if (!obstacle) obstacle = examination_.hold();
        const bool still_there = context_.database.read([&](const auto& transaction) {
            return storage::only_fixed_since(transaction, thread_, request_.head, pull_.head.sha);
        });
        if (!obstacle && !still_there) obstacle = {"fix.newer_head"};

        auto report = checks::read_report(context_.database.read(
            [&](const auto& transaction) { return storage::saved_report(transaction, thread_); }));
        // Another request has just been committed, and its check has not ended.
        if (!obstacle && (!report || report->head != pull_.head.sha))
            report =
                examination_.judge(access_, {.base = base, .head = pull_.head.sha}, {.stop = context_.stop});
        const auto files = report.and_then([&](Report& before) { return choose(before); });
        if (obstacle && (files || files.error().kind != checks::Failure::Kind::Passing))
            return std::unexpected(checks::Failure{checks::Failure::Kind::User, *obstacle});
        if (!files) return std::unexpected(files.error());
        return check_and_send(base, *report, *files);
    }

    /// Sets `chosen_` and `patch_`, and returns the files that they change.
    checks::Result<std::vector<NewContent>> choose(Report& report) {
        const auto records = context_.database.read([&](const storage::Transaction& transaction) {
            examination_.drop_waived(transaction, report);
            return storage::findings_of(transaction, thread_);
        });
        std::ranges::copy_if(
            report.findings, std::back_inserter(chosen_), [&](const checks::Finding& finding) {
                return finding.fix && (request_.finding.empty() || finding.id == request_.finding) &&
                       !carries_dismissed(*finding.fix, records);
            });
        if (chosen_.empty()) return checks::fail(checks::Failure::Kind::User, "fix.nothing");
        const auto files =
            checks::git::Repository::open(examination_.mirror(), context_.stop)
                .and_then([&](const auto& mirror) { return fixed_files(mirror, report, chosen_); });
        return files.and_then([&](const auto& all) { return offer(report.head, all); })
            .transform([&](std::string patch) {
                patch_ = std::move(patch);
                return *files;
            });
    }

    checks::Result<void> check_and_send(const std::string& base, const Report& before,
                                        std::vector<NewContent> files) {
        constexpr auto kUser = checks::Failure::Kind::User;
        const auto barred = std::ranges::stable_partition(files, may_commit);
        const std::vector<NewContent> left_out(std::from_range, barred);
        files.erase(barred.begin(), barred.end());
        if (files.empty()) return checks::fail(kUser, "fix.barred_files");
        std::erase_if(chosen_, [&](const checks::Finding& finding) {
            return std::ranges::contains(left_out, finding.path, &NewContent::path);
        });

        CheckedCommit commit{.request = request_,
                             .parent = before.head,
                             .description = description_of(chosen_, request_),
                             .fixes = static_cast<int>(chosen_.size()),
                             .if_refused = patch_};
        std::size_t bytes = 0;
        for (const NewContent& file : files) {
            bytes += file.bytes.size();
            commit.files[file.path] = absl::Base64Escape(file.bytes);
        }
        if (bytes > kMaxCommitMiB << 20)
            return checks::fail(kUser, "fix.too_large", {{"most", std::to_string(kMaxCommitMiB)}});
        if (!left_out.empty()) {
            const auto patch = offer(before.head, left_out);
            if (!patch) return std::unexpected(patch.error());
            commit.left_out = paragraphs({messages::markdown({"fix.barred_files"}, languages_), *patch});
        }

        const auto local =
            checks::git::commit_files(examination_.mirror(), before.head, files, context_.stop);
        if (!local) return std::unexpected(local.error());
        commit.tree = local->tree;
        auto after = examination_.judge(
            access_, {.base = base, .head = before.head, .files = std::move(files)}, {.stop = context_.stop});
        if (!after) return std::unexpected(after.error());
        // No example runs here then, so only the static findings can be compared.
        auto earlier = in_actions_ ? examination_.judge(access_, {.base = base, .head = before.head},
                                                        {.stop = context_.stop})
                                   : before;
        if (!earlier) return std::unexpected(earlier.error());
        return context_.database.write([&](storage::Transaction& transaction) -> checks::Result<void> {
            examination_.drop_waived(transaction, *after);
            examination_.drop_waived(transaction, *earlier);
            if (!is_improvement(*earlier, chosen_, *after)) {
                patch_.clear();
                return checks::fail(kUser, "fix.failed_again");
            }
            request_commit(transaction, thread_, commit);
            return {};
        });
    }

    /// The change as Markdown, for a person to apply.
    [[nodiscard]] checks::Result<std::string> offer(const std::string& head,
                                                    const std::vector<NewContent>& files) const {
        return checks::git::commit_files(examination_.mirror(), head, files, context_.stop)
            .transform([&](const checks::git::LocalCommit& local) {
                if (local.patch.size() > kMaxPatchBytes || !messages::fences_verbatim(local.patch))
                    return messages::markdown({"fix.no_patch"}, languages_);
                return paragraphs({messages::markdown({"fix.patch", {{"commit", head}}}, languages_),
                                   messages::fenced(local.patch, "diff")});
            });
    }

    worker::Context& context_;
    const Request& request_;
    const webhooks::PullRequest& pull_;
    storage::Thread thread_;
    Languages languages_;
    bool in_actions_;
    Examination examination_;
    github::GitAccess access_;
    std::vector<checks::Finding> chosen_;
    std::string patch_;
};

worker::Outcome try_unless_answered(worker::Context& context, int number, const Request& request,
                                    const worker::Features& features) {
    // After a restore docent meets the request again, when the branch may have other things to fix.
    const auto answered = has_answer(context, number, request.answer_key(), request.thread, request.at);
    if (!answered) return std::unexpected(answered.error());
    if (*answered) return {};
    const auto pull = context.read_pull(number);
    if (!pull) return std::unexpected(pull.error());
    return context.configuration().and_then([&](const worker::Configuration* config) {
        return Trial(context, request, *pull, *config).run(features);
    });
}

}  // namespace

worker::Outcome run_trial(worker::Context& context, const storage::Job& job,
                          const worker::Features& features) {
    const auto request = nlohmann::json::parse(job.payload).get<Request>();
    worker::Outcome outcome =
        worker::catching([&] { return try_unless_answered(context, job.thread.number, request, features); });
    if (worker::is_given_up(job, outcome, context.stop)) {
        context.database.write([&](storage::Transaction& transaction) {
            answer(transaction, job.thread, request, {"fix.gave_up"});
        });
    }
    return outcome;
}

}  // namespace docent::review::fix
