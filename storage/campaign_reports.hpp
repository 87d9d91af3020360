// Weekly reports: periods with their rosters, and the pull requests that hand reports in.
#pragma once

#include <vector>

#include "storage/campaign_records.hpp"
#include "storage/queue.hpp"

namespace docent::storage {

/// Newest first.
[[nodiscard]] std::vector<Period> periods_of(const Transaction& transaction, Id repository_id);
/// Returns its id, which is new if the period had none. The people on its roster must have been saved.
Id save_period(Transaction& transaction, Id repository_id, const Period& period);

void save_report_pull(Transaction& transaction, Id repository_id, const ReportPull& pull);
/// False if it was not known as a report.
bool forget_report_pull(Transaction& transaction, Thread pull);
/// By number.
[[nodiscard]] std::vector<ReportPull> report_pulls_of(const Transaction& transaction, Id repository_id);

}  // namespace docent::storage
