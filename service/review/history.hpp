// Follows each finding from one report to the next.
#pragma once

#include <set>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"
#include "storage/findings.hpp"

namespace docent::review {

/// Like findings in one definition are numbered in their order, so one that comes or goes shifts the ids of
/// the rest. This gives each the id under which it is known, and with that its comment and its dismissal.
void keep_ids(const std::vector<storage::FindingRecord>& known, std::vector<checks::Finding>& findings);

/// Gives an id of its own to a finding that has a dismissed one's, but is about another mistake.
void part_from_dismissed(const std::vector<storage::FindingRecord>& known,
                         const std::set<std::string>& dismissed, std::vector<checks::Finding>& findings);

/// The records that `report` adds or changes. A finding that is missing from it counts as fixed only if a
/// new commit was really checked for it; where its own checker missed its file, it stays open.
[[nodiscard]] std::vector<storage::FindingRecord> changes_after(
    const std::vector<storage::FindingRecord>& known, const checks::Report& report,
    const checks::Settings& settings);

}  // namespace docent::review
