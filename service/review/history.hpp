// Follows each finding from one report to the next.
#pragma once

#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"
#include "storage/findings.hpp"

namespace docent::review {

/// The records that `report` adds or changes. A finding that is missing from it counts as fixed only if a
/// new commit was really checked for it; where its own checker missed its file, it stays open.
[[nodiscard]] std::vector<storage::FindingRecord> changes_after(
    const std::vector<storage::FindingRecord>& known, const checks::Report& report,
    const checks::Settings& settings);

}  // namespace docent::review
