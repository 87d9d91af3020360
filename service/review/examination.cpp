#include "service/review/examination.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>

#include "checks/engine/rule_set.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "service/messages/messages.hpp"
#include "service/review/history.hpp"
#include "service/review/local_judge.hpp"
#include "storage/findings.hpp"

namespace docent::review {
namespace {

std::set<std::string> dismissed_ids(const storage::Transaction& transaction, storage::Thread pull) {
    std::set<std::string> ids;
    for (const storage::FindingRecord& record : storage::findings_of(transaction, pull)) {
        if (record.dismissal) ids.insert(record.id);
    }
    return ids;
}

}  // namespace

Examination::Examination(worker::Context& context, const webhooks::PullRequest& pull,
                         const worker::Configuration& config)
    : context_(context), pull_(pull), config_(config), plan_{.settings = config.checks} {}

worker::Outcome Examination::plan(const worker::Features& features) {
    judge_ = features.judge.get();
    for (const auto& adjust : features.plan_check) {
        if (const worker::Outcome adjusted = adjust(context_, pull_, plan_); !adjusted) {
            return adjusted;
        }
    }
    if (config_.mistake) {
        plan_.hold = config_.mistake;
    }
    if (!plan_.hold) {
        const auto chosen = judge_->describe_environment(config_.environment, context_.repository.full_name);
        environment_ = chosen.value_or("");
        plan_.hold = chosen ? std::nullopt : std::optional(chosen.error().message);
    }
    dismissed_ = context_.database.read([&](const storage::Transaction& transaction) {
        return absl::StrJoin(dismissed_ids(transaction, context_.thread(pull_.number)), " ");
    });
    return {};
}

std::string Examination::inputs() const {
    return checks::digest({pull_.head.sha, pull_.base.ref, checks::serialise(plan_.settings) + dismissed_,
                           plan_.amend_inputs, environment_, plan_.hold ? messages::plain(*plan_.hold) : ""});
}

std::filesystem::path Examination::mirror() const {
    return mirror_of(context_.services.settings, context_.repository.id);
}

checks::git::PullSource Examination::source(const github::GitAccess& access, std::string head_branch) const {
    return {.url = access.url,
            .token = access.token,
            .number = pull_.number,
            .base_branch = pull_.base.ref,
            .head_branch = std::move(head_branch)};
}

checks::Result<checks::git::FetchedPull> Examination::fetch(const github::GitAccess& access,
                                                            const std::stop_token& stop) const {
    return fetch_head(mirror(), source(access, ""), pull_.head.sha, stop);
}

checks::Result<checks::Report> Examination::judge(const github::GitAccess& access, Commits commits,
                                                  worker::Caller caller) const {
    caller.token = [this] {
        return context_.client.git_access(context_.repository.full_name).value_or({}).token;
    };
    auto report = judge_->judge(
        {.repository_id = context_.repository.id,
         .repository = context_.repository.full_name,
         .source = source(access, std::move(commits.head_branch)),
         .request = {.base = std::move(commits.base),
                     .head = std::move(commits.head),
                     .settings = settings_to_run(),
                     .environment = config_.environment,
                     .ci_report = config_.venue.in_actions ? std::optional(std::move(commits.ci_report))
                                                           : std::nullopt},
         .files = std::move(commits.files)},
        caller);
    if (report && plan_.amend) {
        plan_.amend(*report);
    }
    return report;
}

void Examination::drop_waived(const storage::Transaction& transaction, checks::Report& report) const {
    const auto known = storage::findings_of(transaction, context_.thread(pull_.number));
    const std::set<std::string> dismissed = dismissed_ids(transaction, context_.thread(pull_.number));
    keep_ids(known, report.findings);
    part_from_dismissed(known, dismissed, report.findings);
    for (auto* findings : {&report.findings, &report.preexisting}) {
        std::erase_if(*findings, [&](const checks::Finding& finding) {
            return is_ignored(finding.rule) || dismissed.contains(finding.id);
        });
    }
}

/// Whether the rule is off for this pull request alone.
bool Examination::is_ignored(std::string_view rule) const {
    return std::ranges::contains(plan_.settings.disable, rule) &&
           !std::ranges::contains(config_.checks.disable, rule);
}

/// An ignored rule that outranks others still runs, or its remark would come back under their name.
checks::Settings Examination::settings_to_run() const {
    checks::Settings settings = plan_.settings;
    for (const auto& rule : checks::all_rules()) {
        if (!rule.outranks.empty() && is_ignored(rule.name)) {
            std::erase(settings.disable, rule.name);
        }
    }
    return settings;
}

}  // namespace docent::review
