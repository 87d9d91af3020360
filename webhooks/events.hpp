// A delivery's body as a typed event.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "webhooks/resources.hpp"

namespace docent::webhooks {

/// What an `edited` event replaced. A field is set only if it changed.
struct Changes {
    std::optional<std::string> title;
    std::optional<std::string> body;
    bool base = false;  ///< The pull request now targets another branch.
};

struct PullRequestEvent {
    PullRequest pull;
    Changes previous;
};

struct ReviewEvent {
    PullRequest pull;
    Review review;
    Changes previous;
};

struct ReviewCommentEvent {
    PullRequest pull;
    ReviewComment comment;
    Changes previous;
};

/// A merge queue has put one pull request on top of `base_sha`, which holds those before it in the queue.
struct MergeGroupEvent {
    std::string head_sha;
    std::string base_sha;
    std::string branch;  ///< "gh-readonly-queue/main/pr-12-SHA"
    int number = 0;      ///< From the branch's name, since GitHub says it nowhere else. 0 if it is not there.
};

struct IssueEvent {
    Issue issue;
    Changes previous;
};

struct CommentEvent {
    Issue issue;
    Comment comment;
    Changes previous;
};

struct CheckRunEvent {
    CheckRun run;
    std::string requested_action;  ///< The identifier of the button that was pressed.
};

struct CheckSuiteEvent : CheckSuite {};

struct WorkflowRunEvent : WorkflowRun {};

struct PushEvent {
    std::string ref;  ///< "refs/heads/main"
    std::string after;
    bool deleted = false;
};

/// Renamed, transferred, privatized, publicized, archived, deleted: `Event::repository` is the new state.
struct RepositoryEvent {};

/// Both `installation` and `installation_repositories`. A new installation's repositories are `added`, and
/// a deleted one's `removed`.
struct InstallationEvent {
    Installation installation;
    std::vector<Repository> added;
    std::vector<Repository> removed;
};

/// Any event that docent does not act on, such as `ping`.
struct OtherEvent {};

struct Event {
    std::string name;    ///< "pull_request"
    std::string action;  ///< "opened"
    std::int64_t installation_id = 0;
    /// The account it happened in: the repository's owner, else the installation's. Empty if neither is
    /// there.
    std::string owner;
    /// Always there, except in an InstallationEvent or an OtherEvent.
    std::optional<Repository> repository;
    User sender;
    std::string delivery;  ///< Its guid, which is no part of the body: the service fills it in.
    std::variant<OtherEvent, PullRequestEvent, ReviewEvent, ReviewCommentEvent, MergeGroupEvent, IssueEvent,
                 CommentEvent, CheckRunEvent, CheckSuiteEvent, WorkflowRunEvent, PushEvent, RepositoryEvent,
                 InstallationEvent>
        detail;

    /// `if (const auto* comment = event.as<CommentEvent>())`
    template <typename Detail>
    [[nodiscard]] const Detail* as() const {
        return std::get_if<Detail>(&detail);
    }
};

/// `name` is the X-GitHub-Event header. `body` is JSON, or a form with the JSON in `payload=`; the body
/// itself tells which. The error names the cause for the log, and no retry can mend it.
[[nodiscard]] std::expected<Event, std::string> parse_event(std::string_view name, std::string_view body);

}  // namespace docent::webhooks
