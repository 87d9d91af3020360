// Stored records as the JSON objects of page/openapi.json.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/dashboard/view.hpp"
#include "storage/watches.hpp"

namespace docent::dashboard {

inline const std::vector<std::string> kTaskStatuses{"open",     "claimed",  "in_review",
                                                    "approved", "deferred", "done"};
inline const std::vector<std::string> kReportStatuses{"missing", "submitted", "merged", "excused"};
inline const std::vector<std::string> kWaits{"author", "reviewer", "maintainer", "blocker", "docent"};

[[nodiscard]] nlohmann::json shape(const storage::Task& task);
[[nodiscard]] nlohmann::json shape(const storage::TaskChange& change);
[[nodiscard]] nlohmann::json shape(const storage::PullSummary& pull, const std::string& repository_url);
[[nodiscard]] nlohmann::json shape(const storage::RosterEntry& entry);
/// `commit_url` is where the files of the audited commit are.
[[nodiscard]] nlohmann::json shape(const storage::WatchedFailure& failure, const std::string& commit_url);
[[nodiscard]] nlohmann::json shape(const storage::WatchedGap& gap);
/// Without the branch's name and its gaps.
[[nodiscard]] nlohmann::json shape(const storage::Watch& watch);
/// Without its roster.
[[nodiscard]] nlohmann::json shape(const storage::Period& period);
/// Without its dismissals.
[[nodiscard]] nlohmann::json shape(const storage::RuleTotals& rule);
[[nodiscard]] nlohmann::json shape(const storage::RuleDismissal& dismissal);
[[nodiscard]] nlohmann::json shape(const storage::CampaignTotals& campaign, const View& view);
[[nodiscard]] nlohmann::json shape(const storage::Repository& repository, const View& view);

}  // namespace docent::dashboard
