// Judges commits by one pull request's settings: its head, its fixes, or its place in a merge queue.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "service/worker/features.hpp"
#include "service/worker/judge.hpp"

namespace docent::review {

/// What to judge of a pull request.
struct Commits {
    std::string base;         ///< "" for the tip of the base branch.
    std::string head;         ///< The failure is Passing if the branch is elsewhere by now.
    std::string head_branch;  ///< A merge queue's, in place of the pull request's own.
    std::vector<checks::git::NewContent> files;  ///< To be committed on the head first.
    /// Counts only where the project's CI runs the examples. If it is left empty there, nothing is said of
    /// them.
    checks::Report ci_report;
};

class Examination {
public:
    Examination(worker::Context& context, const webhooks::PullRequest& pull,
                const worker::Configuration& config);

    /// Call it first.
    [[nodiscard]] worker::Outcome plan(const worker::Features& features);

    [[nodiscard]] const checks::Settings& settings() const { return plan_.settings; }
    /// Why none of the pull request's code may run.
    [[nodiscard]] const std::optional<checks::Message>& hold() const { return plan_.hold; }
    /// A digest of everything that decides the result at the head.
    [[nodiscard]] std::string inputs() const;
    [[nodiscard]] std::filesystem::path mirror() const;

    /// Brings the pull request into `mirror()`, which `judge` need not do. Runs none of its code.
    [[nodiscard]] checks::Result<checks::git::FetchedPull> fetch(const github::GitAccess& access,
                                                                 const std::stop_token& stop) const;

    /// Hands them to the service's Judge. Follow it with `drop_waived`.
    [[nodiscard]] checks::Result<checks::Report> judge(const github::GitAccess& access, Commits commits,
                                                       worker::Caller caller) const;

    /// Takes out what a maintainer dismissed or ignored on this pull request.
    void drop_waived(const storage::Transaction& transaction, checks::Report& report) const;

private:
    [[nodiscard]] checks::git::PullSource source(const github::GitAccess& access,
                                                 std::string head_branch) const;
    [[nodiscard]] bool is_ignored(std::string_view rule) const;
    [[nodiscard]] checks::Settings settings_to_run() const;

    worker::Context& context_;
    const webhooks::PullRequest& pull_;
    const worker::Configuration& config_;
    worker::CheckPlan plan_;
    worker::Judge* judge_ = nullptr;
    std::string environment_;  ///< As the judge describes it.
    std::string dismissed_;    ///< The ids, when the plan was made.
};

}  // namespace docent::review
