// What is kept about campaigns and weekly reports, as plain values. A default `Time` means "never".
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/people.hpp"

namespace docent::storage {

using Day = std::chrono::sys_days;

/// A login may change. Here the id 0 is nobody, and a negative id a login that GitHub does not know.
[[nodiscard]] inline bool operator==(const Person& one, const Person& other) {
    return one.id == other.id;
}

/// In order: the furthest claimant decides a task's status.
enum class TaskStatus { Open, Claimed, InReview, Approved, Deferred, Done };
/// `Unknown` is a pull request that only a board speaks of.
enum class PullStage { Unknown, Open, Approved, Merged, Closed };
enum class ReportStatus { Missing, Submitted, Merged, Excused };

/// The words of the API and the database: "in_review", "merged".
[[nodiscard]] std::string_view name_of(TaskStatus status);
[[nodiscard]] std::string_view name_of(PullStage state);
[[nodiscard]] std::string_view name_of(ReportStatus status);
[[nodiscard]] std::optional<TaskStatus> task_status_named(std::string_view name);
[[nodiscard]] std::optional<PullStage> pull_stage_named(std::string_view name);
[[nodiscard]] std::optional<ReportStatus> report_status_named(std::string_view name);

[[nodiscard]] constexpr bool is_open(PullStage state) {
    return state == PullStage::Open || state == PullStage::Approved;
}

/// YYYY-MM-DD.
[[nodiscard]] std::string iso_day(Day day);

/// How a list is kept in one column, or given to a message: one item a line.
[[nodiscard]] std::string as_lines(const std::vector<std::string>& items);
[[nodiscard]] std::vector<std::string> lines_of(std::string_view text);

struct Claim {
    Person person;
    TaskStatus stage = TaskStatus::Claimed;  ///< Further only if the board says so.
    Time since;
    Time reminded_at;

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
    PullStage state = PullStage::Unknown;
    bool partial = false;    ///< Merging it does not finish the task.
    bool on_board = false;   ///< A maintainer tied it to the task, whatever its title says.
    bool set_aside = false;  ///< A maintainer reopened the task after it, or took it off the board.
    Time opened_at;
    Time closed_at;

    /// Whether it moves the task, and makes its author a claimant.
    [[nodiscard]] bool counts() const { return !set_aside && (is_open(state) || state == PullStage::Merged); }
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
    Time added_at;
    Time done_at;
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
    Time at;
    Person actor;  ///< Nobody, if docent did it or found it on the board.
    /// added, removed, corrected, claimed, renewed, assigned, released, expired, pull, done, deferred,
    /// reopened.
    std::string action;
    std::string detail;                    ///< The login or the pull request concerned.
    TaskStatus status = TaskStatus::Open;  ///< Afterwards.
};

/// A pull request whose title has a campaign's marker.
struct CampaignPull {
    int number = 0;
    std::string campaign;
    std::vector<std::string> tasks;  ///< As the title names them: some may not exist.
    std::string title;
    Person author;
    PullStage state = PullStage::Open;
    bool partial = false;
    Time opened_at;
    Time closed_at;
    std::vector<std::string> unfinished;  ///< Of `tasks`, those in which it left work when it was merged.
    std::vector<std::string> over_cap;  ///< Named too, but beyond its author's limit, and so not in `tasks`.
};

/// Both days are included.
struct Days {
    Day first;
    Day last;

    bool operator==(const Days&) const = default;
};

struct RosterEntry {
    Person person;
    std::string listed_as;  ///< The login on the issue, which outlasts a rename.
    bool ticked = false;    ///< By a maintainer's hand.
    bool excused = false;
    ReportStatus status = ReportStatus::Missing;
    bool late = false;
    int pull = 0;  ///< The report's pull request; 0 for none.

    bool operator==(const RosterEntry&) const = default;
};

struct Period {
    Id id = 0;  ///< 0 until it is saved.
    Days days;
    int issue = 0;  ///< 0 until docent has opened it.
    Time deadline;
    bool reminded = false;
    std::vector<RosterEntry> roster;

    bool operator==(const Period&) const = default;
};

struct ReportPull {
    int number = 0;
    Person author;
    std::optional<Days> days;
    PullStage state = PullStage::Open;
    Time opened_at;
};

}  // namespace docent::storage
