// What is kept about campaigns and weekly reports, as plain values. No SQL is needed to work with them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace docent::storage {

/// The epoch means "never".
using Moment = std::chrono::sys_seconds;
using Day = std::chrono::sys_days;

struct Person {
    std::int64_t id = 0;  ///< GitHub's; negative if GitHub does not know the login; 0 for nobody.
    std::string login;

    bool operator==(const Person& other) const { return id == other.id; }
};

/// In order: the furthest claimant decides a task's status.
enum class TaskStatus { Open, Claimed, InReview, Approved, Deferred, Done };
/// `Unknown` is a pull request that only a board speaks of.
enum class PullState { Unknown, Open, Approved, Merged, Closed };
enum class ReportStatus { Missing, Submitted, Merged, Excused };

/// The words of the API and the database: "in_review", "merged".
[[nodiscard]] std::string_view name_of(TaskStatus status);
[[nodiscard]] std::string_view name_of(PullState state);
[[nodiscard]] std::string_view name_of(ReportStatus status);
[[nodiscard]] std::optional<TaskStatus> task_status_named(std::string_view name);
[[nodiscard]] std::optional<PullState> pull_state_named(std::string_view name);
[[nodiscard]] std::optional<ReportStatus> report_status_named(std::string_view name);

[[nodiscard]] constexpr bool is_open(PullState state) {
    return state == PullState::Open || state == PullState::Approved;
}

/// YYYY-MM-DD.
[[nodiscard]] std::string iso_day(Day day);

struct Claim {
    Person person;
    TaskStatus stage = TaskStatus::Claimed;  ///< Further only if the board says so.
    Moment since;
    Moment reminded_at;

    bool operator==(const Claim&) const = default;
};

struct PullRef {
    std::string elsewhere;  ///< owner/name, or empty for the campaign's own repository.
    int number = 0;

    auto operator<=>(const PullRef&) const = default;
};

struct TaskPull {
    PullRef ref;
    Person author;
    PullState state = PullState::Unknown;
    bool partial = false;    ///< Merging it does not finish the task.
    bool on_board = false;   ///< A maintainer tied it to the task, whatever its title says.
    bool set_aside = false;  ///< A maintainer reopened the task after it, or took it off the board.
    Moment opened_at;
    Moment closed_at;

    /// Whether it moves the task, and makes its author a claimant.
    [[nodiscard]] bool counts() const { return !set_aside && (is_open(state) || state == PullState::Merged); }
    bool operator==(const TaskPull&) const = default;
};

struct Task {
    std::string campaign;
    std::string id;
    int position = 0;  ///< Its place on the board.
    std::string title;
    std::vector<std::string> paths;
    bool removed = false;                  ///< Struck or deleted on the board. Its history stays.
    TaskStatus stated = TaskStatus::Open;  ///< The least it is, by a maintainer's or the board's word.
    Moment added_at;
    Moment done_at;
    std::vector<Claim> claims;
    std::vector<TaskPull> pulls;

    [[nodiscard]] TaskStatus status() const;
    /// How far one person has come with it; `Open` if they have no part in it.
    [[nodiscard]] TaskStatus stage_of(const Person& person) const;
    /// Those with a claim, then the authors of pull requests that count.
    [[nodiscard]] std::vector<Person> claimants() const;
    /// Those that count and those that only the board knows.
    [[nodiscard]] std::vector<PullRef> listed_pulls() const;
    bool operator==(const Task&) const = default;
};

struct TaskChange {
    std::string campaign;
    std::string task;
    Moment at;
    Person actor;  ///< Nobody, if docent did it or found it on the board.
    /// added, removed, corrected, claimed, assigned, released, expired, pull, done, deferred or reopened.
    std::string action;
    std::string detail;  ///< The login or the pull request concerned.
    TaskStatus status = TaskStatus::Open;  ///< Afterwards.
};

/// A pull request whose title has a campaign's marker.
struct CampaignPull {
    int number = 0;
    std::string campaign;
    std::vector<std::string> tasks;  ///< As the title names them: some may not exist.
    std::string title;
    Person author;
    PullState state = PullState::Open;
    bool partial = false;
    Moment opened_at;
    Moment closed_at;
    std::string head;
    std::string description;         ///< Kept while it is open.
    std::vector<std::string> files;  ///< Likewise.
};

/// Both days are included.
struct Days {
    Day first;
    Day last;

    bool operator==(const Days&) const = default;
};

struct RosterEntry {
    Person person;
    bool ticked = false;  ///< By a maintainer's hand.
    bool excused = false;
    ReportStatus status = ReportStatus::Missing;
    bool late = false;
    int pull = 0;  ///< The report's pull request; 0 for none.

    bool operator==(const RosterEntry&) const = default;
};

struct Period {
    std::int64_t id = 0;  ///< 0 until it is saved.
    Days days;
    int issue = 0;  ///< 0 until docent has opened it.
    Moment deadline;
    bool reminded = false;
    std::vector<RosterEntry> roster;

    bool operator==(const Period&) const = default;
};

struct ReportPull {
    int number = 0;
    Person author;
    std::optional<Days> days;
    PullState state = PullState::Open;
    Moment opened_at;
};

}  // namespace docent::storage
