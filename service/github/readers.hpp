// Typed reads of one repository, with an installation's client. `repository` is "owner/name".
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "service/github/client.hpp"
#include "webhooks/resources.hpp"

namespace docent::github {

using webhooks::CheckRun;
using webhooks::Comment;
using webhooks::Issue;
using webhooks::PullRequest;
using webhooks::Repository;
using webhooks::Review;
using webhooks::ReviewComment;
using webhooks::User;
using webhooks::WorkflowRun;

/// GitHub lists no more of a pull request's files than this.
inline constexpr int kMaxListedFiles = 3000;

/// GitHub's servers agree on the time neither with each other nor with docent.
inline constexpr std::chrono::minutes kClockSlack{1};

struct PullFile {
    std::string path;
    std::string previous_path;         ///< Set if it was renamed.
    std::string status;                ///< added, removed, modified, renamed, copied, changed or unchanged
    std::optional<std::string> patch;  ///< Hunks only. Absent for binary files and large changes.
};

struct Artifact {
    std::int64_t id = 0;
    std::string name;
    std::int64_t bytes = 0;  ///< Of its zip file.
    bool expired = false;
    webhooks::Time created_at;
};

/// "Maintain" counts as write, and "triage" as read.
enum class Permission { none, read, write, admin };

enum class StateFilter { open, closed, all };

[[nodiscard]] Result<Repository> get_repository(const Client& client, std::string_view repository);
/// Every repository that the installation can reach.
[[nodiscard]] Result<std::vector<Repository>> list_repositories(const Client& client);
/// The commit at the tip of a branch.
[[nodiscard]] Result<std::string> get_branch_head(const Client& client, std::string_view repository,
                                                  std::string_view branch);
/// By a rule or a ruleset. False also if the App cannot see the branch.
[[nodiscard]] Result<bool> is_protected(const Client& client, std::string_view repository,
                                        std::string_view branch);
/// Nothing if there is no such file. An empty `ref` means the default branch. A folder, or a file over
/// 1 MB, is a permanent error.
[[nodiscard]] Result<std::optional<std::string>> get_file(const Client& client, std::string_view repository,
                                                          std::string_view path, std::string_view ref = {});

[[nodiscard]] Result<PullRequest> get_pull(const Client& client, std::string_view repository, int number);
[[nodiscard]] Result<std::vector<PullRequest>> list_pulls(const Client& client, std::string_view repository,
                                                          StateFilter state = StateFilter::open);
[[nodiscard]] Result<std::vector<PullFile>> list_pull_files(const Client& client, std::string_view repository,
                                                            int number);
/// Those with these paths. It reads no more pages once it has them all.
[[nodiscard]] Result<std::vector<PullFile>> find_pull_files(const Client& client, std::string_view repository,
                                                            int number, const std::set<std::string>& paths);
/// Oldest first.
[[nodiscard]] Result<std::vector<Review>> list_reviews(const Client& client, std::string_view repository,
                                                       int number);
[[nodiscard]] Result<std::vector<ReviewComment>> list_review_comments(const Client& client,
                                                                      std::string_view repository, int number,
                                                                      webhooks::Time since = {});
[[nodiscard]] Result<Review> get_review(const Client& client, std::string_view repository, int number,
                                        std::int64_t id);
[[nodiscard]] Result<ReviewComment> get_review_comment(const Client& client, std::string_view repository,
                                                       std::int64_t id);
[[nodiscard]] Result<std::vector<ReviewComment>> list_comments_of_review(const Client& client,
                                                                         std::string_view repository,
                                                                         int number, std::int64_t review);
/// Those of every App, superseded runs included.
[[nodiscard]] Result<std::vector<CheckRun>> list_check_runs(const Client& client, std::string_view repository,
                                                            std::string_view commit);

/// Those that a `pull_request` event started for that commit, of any workflow. These need `actions: read`.
[[nodiscard]] Result<std::vector<WorkflowRun>> list_pull_runs(const Client& client,
                                                              std::string_view repository,
                                                              std::string_view commit);
[[nodiscard]] Result<std::vector<Artifact>> list_artifacts(const Client& client, std::string_view repository,
                                                           std::int64_t run);
[[nodiscard]] Result<std::string> download_artifact(const Client& client, std::string_view repository,
                                                    std::int64_t id, std::size_t max_bytes);

[[nodiscard]] Result<Issue> get_issue(const Client& client, std::string_view repository, int number);
/// Issues and pull requests, newest first; only those of `creator` if that is not empty.
[[nodiscard]] Result<std::vector<Issue>> list_issues(const Client& client, std::string_view repository,
                                                     StateFilter state, std::string_view creator = {});
/// Oldest first: those written or edited at `since` or later, and a few from just before.
[[nodiscard]] Result<std::vector<Comment>> list_comments(const Client& client, std::string_view repository,
                                                         int number, webhooks::Time since = {});
[[nodiscard]] Result<Comment> get_comment(const Client& client, std::string_view repository, std::int64_t id);

/// A maintainer has `>= Permission::write`. Someone GitHub does not know has none.
[[nodiscard]] Result<Permission> get_permission(const Client& client, std::string_view repository,
                                                std::string_view login);
/// Nothing if there is no such account.
[[nodiscard]] Result<std::optional<User>> get_user(const Client& client, std::string_view login);

}  // namespace docent::github
