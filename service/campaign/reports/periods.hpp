// Decides which period a report belongs to, and what each roster then says.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/campaign/reports/roster.hpp"
#include "storage/campaign_records.hpp"

namespace docent::campaign {

/// A longer one is a slip of the hand.
inline constexpr std::chrono::days kLongestPeriod{366};

/// The midnight that starts `day` in that time zone.
[[nodiscard]] storage::Time start_of(storage::Day day, std::string_view timezone);
/// The midnight after the last day.
[[nodiscard]] storage::Time deadline_of(storage::Days days, std::string_view timezone);

/// The period that shares most days with the report. A report without dates belongs to the period whose
/// deadline is nearest to when it was handed in. Null if none fits.
[[nodiscard]] const storage::Period* period_of(const storage::ReportPull& report,
                                               const std::vector<storage::Period>& periods);

/// Sets each entry's status, lateness and pull request. The result depends only on what is given.
void match_reports(std::vector<storage::Period>& periods, const std::vector<storage::ReportPull>& reports);

/// Takes in what a maintainer changed from `before` to `after`. `people` holds those of `after`, by login in
/// lower case. Returns the pull requests of the reports that were unticked.
std::vector<int> merge_roster(storage::Period& period, const std::vector<RosterLine>& before,
                              const std::vector<RosterLine>& after,
                              const std::map<std::string, storage::Person>& people);

/// The people of `earlier`, with nothing yet said of them.
[[nodiscard]] std::vector<storage::RosterEntry> carried_over(const storage::Period& earlier);

[[nodiscard]] std::vector<RosterLine> roster_lines(const storage::Period& period);
[[nodiscard]] std::vector<std::string> missing_logins(const storage::Period& period);

/// "2024.08.10~2024.08.23"
[[nodiscard]] std::string spelt(storage::Days days);

}  // namespace docent::campaign
