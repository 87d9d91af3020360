#include "storage/campaign_records.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

namespace docent::storage {
namespace {

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 6> kTaskStatuses{"open",     "claimed",  "in_review",
                                                        "approved", "deferred", "done"};
constexpr std::array<std::string_view, 5> kPullStages{"unknown", "open", "approved", "merged", "closed"};
constexpr std::array<std::string_view, 4> kReportStatuses{"missing", "submitted", "merged", "excused"};

template <typename Enum>
std::optional<Enum> named(const auto& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

TaskStatus stage_given_by(const TaskPull& pull) {
    if (!pull.counts()) return TaskStatus::Open;
    if (pull.state == PullStage::Merged && !pull.partial) return TaskStatus::Done;
    return pull.state == PullStage::Approved ? TaskStatus::Approved : TaskStatus::InReview;
}

}  // namespace

std::string_view name_of(TaskStatus status) {
    return kTaskStatuses.at(static_cast<std::size_t>(status));
}

std::string_view name_of(PullStage state) {
    return kPullStages.at(static_cast<std::size_t>(state));
}

std::string_view name_of(ReportStatus status) {
    return kReportStatuses.at(static_cast<std::size_t>(status));
}

std::optional<TaskStatus> task_status_named(std::string_view name) {
    return named<TaskStatus>(kTaskStatuses, name);
}

std::optional<PullStage> pull_stage_named(std::string_view name) {
    return named<PullStage>(kPullStages, name);
}

std::optional<ReportStatus> report_status_named(std::string_view name) {
    return named<ReportStatus>(kReportStatuses, name);
}

std::string iso_day(Day day) {
    const std::chrono::year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::string as_lines(const std::vector<std::string>& items) {
    return absl::StrJoin(items, "\n");
}

std::vector<std::string> lines_of(std::string_view text) {
    return absl::StrSplit(text, '\n', absl::SkipEmpty());
}

TaskStatus Task::status() const {
    auto furthest = stated;
    for (const auto& claim : claims) furthest = std::max(furthest, claim.stage);
    for (const auto& pull : pulls) furthest = std::max(furthest, stage_given_by(pull));
    return furthest;
}

TaskStatus Task::stage_of(const Person& person) const {
    auto furthest = TaskStatus::Open;
    for (const auto& claim : claims) {
        if (claim.person == person) furthest = claim.stage;
    }
    for (const auto& pull : pulls) {
        if (pull.author == person) furthest = std::max(furthest, stage_given_by(pull));
    }
    return furthest;
}

std::vector<Person> Task::claimants() const {
    std::vector<Person> people;
    people.reserve(claims.size());
    for (const auto& claim : claims) people.push_back(claim.person);
    for (const auto& pull : pulls) {
        if (pull.counts() && pull.author.id != 0 && !std::ranges::contains(people, pull.author)) {
            people.push_back(pull.author);
        }
    }
    return people;
}

std::vector<PullRef> Task::listed_pulls() const {
    std::vector<PullRef> listed;
    for (const auto& pull : pulls) {
        if (pull.counts() || (pull.state == PullStage::Unknown && !pull.set_aside))
            listed.push_back(pull.ref);
    }
    return listed;
}

}  // namespace docent::storage
