// Judges commits by one pull request's settings: its head, its fixes, or its place in a merge queue.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "checks/project/environments/environments.hpp"
#include "checks/system/git/mirror.hpp"
#include "service/review/check_process.hpp"
#include "service/worker/features.hpp"

namespace docent::review {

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

    /// The base branch and the head, or `head_branch` in its place. The failure is Passing unless the head
    /// is `expected`.
    [[nodiscard]] checks::Result<checks::git::FetchedPull> fetch(const github::GitAccess& access,
                                                                 const std::string& expected,
                                                                 const std::stop_token& stop,
                                                                 const std::string& head_branch = {}) const;

    /// Of commits that the mirror has. Follow it with `drop_waived`.
    [[nodiscard]] checks::Result<checks::Report> judge(const std::string& base, const std::string& head,
                                                       const std::stop_token& stop,
                                                       const Progress& progress = {}) const;

    /// Takes out what a maintainer dismissed or ignored on this pull request.
    void drop_waived(const storage::Transaction& transaction, checks::Report& report) const;

private:
    [[nodiscard]] bool is_ignored(std::string_view rule) const;
    [[nodiscard]] checks::Settings settings_to_run() const;

    worker::Context& context_;
    const webhooks::PullRequest& pull_;
    const worker::Configuration& config_;
    worker::CheckPlan plan_;
    checks::environments::Choice environment_;
    std::string dismissed_;  ///< The ids, when the plan was made.
};

}  // namespace docent::review
