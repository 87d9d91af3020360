#include "service/campaign/reports/periods.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <tuple>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

namespace docent::campaign {
namespace {

using std::chrono::days;
using storage::Period;
using storage::PullStage;
using storage::ReportPull;
using storage::ReportStatus;

/// How long after a deadline a report without dates is still taken to be for it.
constexpr days kLatestUndated{7};

/// Greater is better; nothing if the report cannot be for that period.
std::optional<storage::Duration> fit(const ReportPull& report, const Period& period) {
    if (report.days) {
        const auto shared =
            std::min(report.days->last, period.days.last) - std::max(report.days->first, period.days.first);
        return shared >= days(0) ? std::optional(shared) : std::nullopt;
    }
    const auto opening = period.deadline - (period.days.last - period.days.first) - days(1);
    if (report.opened_at < opening || report.opened_at > period.deadline + kLatestUndated)
        return std::nullopt;
    return -std::chrono::abs(report.opened_at - period.deadline);
}

void settle(storage::RosterEntry& entry, const Period& period,
            const std::vector<const ReportPull*>& reports) {
    entry.late = false;
    entry.pull = 0;
    if (reports.empty()) {
        const auto unexcused = entry.ticked ? ReportStatus::Submitted : ReportStatus::Missing;
        entry.status = entry.excused ? ReportStatus::Excused : unexcused;
        return;
    }
    const auto* best = std::ranges::min(reports, {}, [](const ReportPull* report) {
        return std::tuple(report->state != PullStage::Merged, report->number);
    });
    entry.status = best->state == PullStage::Merged ? ReportStatus::Merged : ReportStatus::Submitted;
    entry.pull = best->number;
    entry.late = !entry.excused && std::ranges::all_of(reports, [&](const ReportPull* report) {
        return report->opened_at >= period.deadline;
    });
}

}  // namespace

storage::Time start_of(storage::Day day, std::string_view timezone) {
    return std::chrono::locate_zone(timezone)->to_sys(std::chrono::local_days(day.time_since_epoch()),
                                                      std::chrono::choose::earliest);
}

storage::Time deadline_of(storage::Days days, std::string_view timezone) {
    return start_of(days.last + std::chrono::days(1), timezone);
}

const Period* period_of(const ReportPull& report, const std::vector<Period>& periods) {
    const auto best = std::ranges::max_element(periods, {}, [&](const Period& period) {
        // Groups may collect side by side, each with its own roster.
        const auto overlap = fit(report, period);
        const bool listed =
            std::ranges::contains(period.roster, report.author, &storage::RosterEntry::person);
        return std::tuple(overlap, listed, -std::chrono::abs(report.opened_at - period.deadline),
                          period.issue);
    });
    if (best == periods.end() || !fit(report, *best)) return nullptr;
    return &*best;
}

void match_reports(std::vector<Period>& periods, const std::vector<ReportPull>& reports) {
    std::map<std::pair<const Period*, storage::Id>, std::vector<const ReportPull*>> handed_in;
    for (const auto& report : reports) {
        if (report.state != PullStage::Closed)
            handed_in[{period_of(report, periods), report.author.id}].push_back(&report);
    }
    for (auto& period : periods) {
        for (auto& entry : period.roster) settle(entry, period, handed_in[{&period, entry.person.id}]);
    }
}

std::vector<int> merge_roster(Period& period, const std::vector<RosterLine>& before,
                              const std::vector<RosterLine>& after,
                              const std::map<std::string, storage::Person>& people) {
    std::map<std::string, RosterLine> gone;
    for (const auto& line : before) gone.emplace(absl::AsciiStrToLower(line.login), line);
    std::vector<int> unticked;
    for (const auto& line : after) {
        const auto key = absl::AsciiStrToLower(line.login);
        const auto earlier = gone.extract(key);
        if (earlier && earlier.mapped() == line) continue;
        const auto base = earlier ? earlier.mapped() : RosterLine{};
        auto entry = std::ranges::find_if(period.roster, [&](const storage::RosterEntry& each) {
            return each.person == people.at(key) || absl::EqualsIgnoreCase(each.listed_as, key);
        });
        if (entry == period.roster.end()) entry = period.roster.insert(entry, {.person = people.at(key)});
        entry->listed_as = line.login;
        if (line.excused != base.excused) entry->excused = line.excused;
        if (line.ticked != base.ticked) entry->ticked = line.ticked && entry->pull == 0;
        if (base.ticked && !line.ticked && entry->pull != 0) unticked.push_back(entry->pull);
    }
    std::erase_if(period.roster, [&](const storage::RosterEntry& entry) {
        return gone.contains(absl::AsciiStrToLower(entry.listed_as));
    });
    return unticked;
}

std::vector<storage::RosterEntry> carried_over(const Period& earlier) {
    std::vector<storage::RosterEntry> roster;
    roster.reserve(earlier.roster.size());
    for (const auto& entry : earlier.roster)
        roster.push_back({.person = entry.person, .listed_as = entry.person.login});
    return roster;
}

std::vector<RosterLine> roster_lines(const Period& period) {
    std::vector<RosterLine> lines;
    lines.reserve(period.roster.size());
    for (const auto& entry : period.roster) {
        lines.push_back(
            {.login = entry.listed_as, .ticked = entry.ticked || entry.pull != 0, .excused = entry.excused});
    }
    return lines;
}

std::vector<std::string> missing_logins(const Period& period) {
    std::vector<std::string> logins;
    for (const auto& entry : period.roster) {
        if (entry.status == ReportStatus::Missing) logins.push_back(entry.person.login);
    }
    return logins;
}

std::string spelt(storage::Days days) {
    return absl::StrReplaceAll(storage::iso_day(days.first) + "~" + storage::iso_day(days.last),
                               {{"-", "."}});
}

}  // namespace docent::campaign
