// The things GitHub describes. They have one shape in deliveries and in the API's replies.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "webhooks/fields.hpp"

namespace docent::webhooks {

/// A deleted account has id 0 and the login "ghost".
struct User {
    std::int64_t id = 0;
    std::string login;
    bool is_bot = false;
};

struct Repository {
    std::int64_t id = 0;
    std::string full_name;       ///< "owner/name"
    std::string owner;           ///< A login.
    std::string default_branch;  ///< Empty in the lists of installation events.
    bool is_private = true;      ///< Unless GitHub says that it is public.
    bool archived = false;
};

/// An issue, or a pull request seen as one. Text that GitHub gives as null is empty.
struct Issue {
    int number = 0;
    std::string title;
    std::string body;
    User author;
    std::string author_association;  ///< A hint only: it says nothing about write access.
    std::vector<std::string> labels;
    bool open = false;
    bool is_pull = false;
    Time created_at;
    Time updated_at;
    std::optional<Time> closed_at;
};

struct Branch {
    std::string ref;                 ///< "main"
    std::string sha;                 ///< Empty unless it is a full hexadecimal object name.
    std::int64_t repository_id = 0;  ///< 0 once the fork is deleted.
    std::string repository;          ///< "owner/name"
    std::int64_t owner_id = 0;
    bool owned_by_organisation = false;
};

struct PullRequest : Issue {
    Branch base;
    Branch head;
    bool draft = false;
    std::optional<Time> merged_at;
    int changed_files = 0;               ///< 0 in lists and review events, which leave it out.
    bool maintainer_can_modify = false;  ///< Likewise.

    [[nodiscard]] bool merged() const { return merged_at.has_value(); }
};

/// A comment in the conversation of an issue or pull request.
struct Comment {
    std::int64_t id = 0;
    User author;
    std::string body;
    Time created_at;
    Time updated_at;
};

/// A comment on lines of a pull request's diff.
struct ReviewComment : Comment {
    std::int64_t review_id = 0;
    std::int64_t in_reply_to = 0;  ///< The first comment of its thread; 0 for that one itself.
    std::string path;
    int line = 0;  ///< 0 once it is outdated.
};

struct Review {
    std::int64_t id = 0;
    User author;
    std::string body;
    std::string state;  ///< Lower case: approved, changes_requested, commented, dismissed or pending.
    std::string commit;
    std::optional<Time> submitted_at;
    std::string node_id;  ///< Its name in the GraphQL API.
};

struct CheckRun {
    std::int64_t id = 0;
    std::int64_t app_id = 0;
    std::string name;
    std::string head_sha;
    std::string external_id;
    std::string status;      ///< queued, in_progress or completed
    std::string conclusion;  ///< Empty until it is completed.
    std::vector<int> pulls;  ///< GitHub leaves out pull requests from forks.
};

struct CheckSuite {
    std::int64_t app_id = 0;
    std::string head_sha;
    std::vector<int> pulls;  ///< GitHub leaves out pull requests from forks.
};

/// One run of a GitHub Actions workflow, in its latest attempt.
struct WorkflowRun {
    std::int64_t id = 0;
    int attempt = 0;
    std::string path;   ///< ".github/workflows/ci.yml"
    std::string event;  ///< What started it, such as "pull_request".
    Branch head;        ///< Its `ref`, `sha` and `repository_id`. For a fork, GitHub names no pull request.
    std::string status;
    std::string conclusion;
    std::string url;  ///< Its page.
    Time started_at;
};

struct Installation {
    std::int64_t id = 0;
    std::string account;  ///< The login of the user or organisation, or an enterprise's slug.
    bool suspended = false;
};

// Each takes any JSON and never throws: what is missing keeps its default.
[[nodiscard]] User read_user(const nlohmann::json& json);
[[nodiscard]] Repository read_repository(const nlohmann::json& json);
[[nodiscard]] Issue read_issue(const nlohmann::json& json);
[[nodiscard]] PullRequest read_pull(const nlohmann::json& json);
[[nodiscard]] Comment read_comment(const nlohmann::json& json);
[[nodiscard]] ReviewComment read_review_comment(const nlohmann::json& json);
[[nodiscard]] Review read_review(const nlohmann::json& json);
[[nodiscard]] CheckRun read_check_run(const nlohmann::json& json);
[[nodiscard]] CheckSuite read_check_suite(const nlohmann::json& json);
[[nodiscard]] WorkflowRun read_workflow_run(const nlohmann::json& json);
[[nodiscard]] Installation read_installation(const nlohmann::json& json);

}  // namespace docent::webhooks
