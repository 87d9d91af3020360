#include "service/cli/action/action.hpp"

#include <fstream>
#include <iostream>

#include <fmt/format.h>

#include "checks/engine/engine.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/mirror.hpp"
#include "checks/system/git/repository.hpp"
#include "service/cli/action/suggestions.hpp"
#include "service/cli/review/local_run.hpp"
#include "service/cli/review/machine_formats.hpp"
#include "service/cli/review/sarif.hpp"
#include "service/config/variables.hpp"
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
        repository_ = event->repository->full_name;
        pull_ = event->as<webhooks::PullRequestEvent>()->pull;

        auto report = judge();
        const bool mistake = !report && report.error().kind == Failure::Kind::User;
        if (!report) report = checks::Report{.not_checked = {{"", report.error().message}}};
        std::cout << format_github(*report, config_.languages);
        const review::Summary summary = review::summary_of(*report, config_);
        std::ofstream(job_["GITHUB_STEP_SUMMARY"], std::ios::app)
            << review::paragraphs({"## docent: " + summary.title, summary.overview, summary.details}) << '\n';
        if (const auto file = arguments_.value("--sarif");
            file &&
            !(std::ofstream(*file) << format_sarif(*report, config_.languages.front()) << std::flush)) {
            return print_failure({Failure::Kind::User, {"action.sarif-unwritable", {{"path", *file}}}});
        }
        if (arguments_.has("--suggest")) suggest(*report);
        if (mistake) return kExitUsage;
        if (summary.conclusion == "failure") return kExitFailed;
        return report->not_checked.empty() ? kExitOk : kExitNotChecked;
    }

private:
    /// The job's checkout, if it has one, is a merge commit with no history, so docent fetches for itself.
    Result<checks::Report> judge() {
        const std::filesystem::path mirror = std::filesystem::path(job_["RUNNER_TEMP"]) / "docent-mirror.git";
        const auto fetched = checks::git::fetch_pull(
            mirror, {.url = fmt::format("{}/{}.git", job_["GITHUB_SERVER_URL"], repository_),
                     .token = job_["DOCENT_GITHUB_TOKEN"],
                     .number = pull_.number,
                     .base_branch = pull_.base.ref});
        if (!fetched) return std::unexpected(fetched.error());
        if (fetched->head != pull_.head.sha) return checks::fail(Failure::Kind::Passing, "action.head-moved");
        auto config = configuration_at(mirror, fetched->base);
        if (!config) return std::unexpected(config.error());
        config_ = *config;

        LocalRun local = prepare(arguments_, mirror, config_);
        local.host.repository_key = repository_;
        local.request.base = fetched->base;
        local.request.head = fetched->head;
        // Whoever may run this workflow may install anything on its machine.
        local.request.settings.new_dependencies.all = true;
        return run_with_progress(local);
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
        const auto posted =
            app ? post_suggestions((*app)->anonymous(), repository_, pull_.number, report, config_.languages)
                : std::unexpected(github::Error{.message = app.error()});
        if (posted) return;
        const checks::Message why{posted.error().status == 403 ? "action.read-only" : "action.not-posted",
                                  {{"reason", posted.error().message}}};
        std::cout << "docent: " << messages::plain_line(why, config_.languages) << '\n';
    }

    const Arguments& arguments_;
    config::Variables job_ = config::process_variables();
    config::RepositoryConfig config_;
    std::string repository_;
    webhooks::PullRequest pull_;
};

}  // namespace

Subcommand action_subcommand() {
    return {.name = "action",
            .help = "usage.action",
            .options = {{"--python", "usage.action.python"},
                        {"--suggest", "usage.action.suggest", Option::Takes::Nothing},
                        {"--sarif", "usage.action.sarif"}},
            .run = [](const Arguments& arguments) { return Step(arguments).run(); }};
}

}  // namespace docent::cli
