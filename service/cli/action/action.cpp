#include "service/cli/action/action.hpp"

#include <fstream>
#include <iostream>

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "checks/engine/engine.hpp"
#include "checks/engine/rule_set.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/mirror.hpp"
#include "checks/system/git/repository.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/cli/action/suggestions.hpp"
#include "service/cli/review/local_run.hpp"
#include "service/cli/review/machine_formats.hpp"
#include "service/cli/review/sarif.hpp"
#include "service/config/variables.hpp"
#include "service/review/ci/artifact.hpp"
#include "service/review/comment.hpp"
#include "service/review/summary.hpp"
#include "webhooks/events.hpp"

namespace docent::cli {

namespace {

using checks::Failure;
using checks::Result;

/// One step of a job, which GitHub describes in variables.
class Step {
public:
    explicit Step(const Arguments& arguments) : arguments_(arguments) {}

    int run() {
        const auto event = webhooks::parse_event(
            "pull_request", checks::disk::read_file(job_["GITHUB_EVENT_PATH"]).value_or(""));
        if (!event) return print_failure({Failure::Kind::User, {"action.no-event"}});
        repository_ = *event->repository;
        pull_ = event->as<webhooks::PullRequestEvent>()->pull;

        auto report = judge();
        const bool mistake = !report && report.error().kind == Failure::Kind::User;
        if (!report) report = checks::Report{.not_checked = {{"", report.error().message}}};
        const auto upload = arguments_.value("--report");
        // The App says each thing once, for all jobs.
        if (!upload) std::cout << format_github(*report, config_.languages);
        const review::Summary summary = review::summary_of(*report, config_);
        std::ofstream(job_["GITHUB_STEP_SUMMARY"], std::ios::app)
            << review::paragraphs(
                   {"## docent: " + summary.title,
                    upload ? messages::markdown({"action.for-the-app"}, config_.languages) : "",
                    summary.overview, summary.details})
            << '\n';
        if (const auto file = arguments_.value("--sarif");
            file &&
            !(std::ofstream(*file) << format_sarif(*report, config_.languages.front()) << std::flush)) {
            return print_failure({Failure::Kind::User, {"action.sarif-unwritable", {{"path", *file}}}});
        }
        if (upload &&
            !(std::ofstream(*upload) << review::ci::write_artifact(subject(), *report) << std::flush))
            return print_failure({Failure::Kind::User, {"action.report-unwritable", {{"path", *upload}}}});
        if (arguments_.has("--suggest")) suggest(*report);
        if (mistake) return kExitUsage;
        if (summary.conclusion == "failure") return kExitFailed;
        return report->not_checked.empty() ? kExitOk : kExitNotChecked;
    }

private:
    /// The job's checkout, if it has one, is a merge commit with no history, so docent fetches for itself.
    Result<checks::Report> judge() {
        const std::filesystem::path mirror = std::filesystem::path(job_["RUNNER_TEMP"]) / "docent-mirror.git";
        const auto fetch = [&](const std::string& branch) {
            return checks::git::fetch_pull(
                mirror, {.url = fmt::format("{}/{}.git", job_["GITHUB_SERVER_URL"], repository_.full_name),
                         .token = job_["DOCENT_GITHUB_TOKEN"],
                         .number = pull_.number,
                         .base_branch = branch});
        };
        const auto fetched = fetch(pull_.base.ref);
        if (!fetched) return std::unexpected(fetched.error());
        if (fetched->head != pull_.head.sha) return checks::fail(Failure::Kind::Passing, "action.head-moved");
        // The App reads its settings from the default branch, and must find the same.
        const bool for_app = arguments_.has("--report");
        const auto config =
            (for_app && pull_.base.ref != repository_.default_branch ? fetch(repository_.default_branch)
                                                                     : fetched)
                .and_then(
                    [&](const checks::git::FetchedPull& at) { return configuration_at(mirror, at.base); });
        if (!config) return std::unexpected(config.error());
        config_ = *config;
        if (for_app) keep_to_runs();

        LocalRun local = prepare(arguments_, mirror, config_);
        local.host.repository_key = repository_.full_name;
        local.request.base = fetched->base;
        local.request.head = fetched->head;
        // Whoever may run this workflow may install anything on its machine.
        local.request.settings.new_dependencies.all = true;
        return run_with_progress(local);
    }

    /// The static rules are the App's.
    void keep_to_runs() {
        const config::Campaign* campaign = campaign::read_title(pull_.title, config_.campaigns).campaign;
        if (campaign != nullptr && campaign->preset) config_.checks.preset = *campaign->preset;
        for (const auto& rule : checks::all_rules()) {
            if (!checks::learns_from_runs(rule)) config_.checks.disable.emplace_back(rule.name);
        }
    }

    review::ci::Subject subject() {
        review::ci::Subject about{.repository_id = repository_.id,
                                  .pull = pull_.number,
                                  .head = pull_.head.sha,
                                  .preset = config_.checks.preset};
        std::ignore = absl::SimpleAtoi(job_["GITHUB_RUN_ID"], &about.run_id);
        return about;
    }

    static Result<config::RepositoryConfig> configuration_at(const std::filesystem::path& mirror,
                                                             const std::string& commit) {
        std::string text;
        return checks::git::Repository::open(mirror)
            .and_then([&](const checks::git::Repository& opened) {
                return opened.read_blobs({fmt::format("{}:{}", commit, config::kRepositoryConfigPath)},
                                         [&](std::size_t, std::string_view bytes) { text = bytes; });
            })
            .and_then([&] { return config::read_repository_config(text, checks::rule_names()); });
    }

    /// A fork's token cannot write, which is no fault of anyone's.
    void suggest(const checks::Report& report) {
        const auto app = github::App::create({.api_url = job_["GITHUB_API_URL"],
                                              .web_url = job_["GITHUB_SERVER_URL"],
                                              .token = job_["DOCENT_GITHUB_TOKEN"]});
        const auto posted = app ? post_suggestions((*app)->anonymous(), repository_.full_name, pull_.number,
                                                   report, config_.languages)
                                : std::unexpected(github::Error{.message = app.error()});
        if (posted) return;
        const checks::Message why{posted.error().status == 403 ? "action.read-only" : "action.not-posted",
                                  {{"reason", posted.error().message}}};
        std::cout << "docent: " << messages::plain_line(why, config_.languages) << '\n';
    }

    const Arguments& arguments_;
    config::Variables job_ = config::process_variables();
    config::RepositoryConfig config_;
    webhooks::Repository repository_;
    webhooks::PullRequest pull_;
};

}  // namespace

Subcommand action_subcommand() {
    return {.name = "action",
            .help = "usage.action",
            .options = {{"--python", "usage.action.python"},
                        {"--suggest", "usage.action.suggest", Option::Takes::Nothing},
                        {"--report", "usage.action.report"},
                        {"--sarif", "usage.action.sarif"}},
            .run = [](const Arguments& arguments) { return Step(arguments).run(); }};
}

}  // namespace docent::cli
