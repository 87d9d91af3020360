// Tells a weekly report, and the days it covers, from a title or a file's path.
#pragma once

#include <optional>
#include <string_view>

#include "storage/campaign_records.hpp"

namespace docent::campaign {

struct ReportName {
    bool is_report = false;
    std::optional<storage::Days> days;  ///< Nothing if they are missing, impossible or reversed.
};

/// An end date in a year that cannot be meant is put into the one that makes it follow the start closely.
/// A revert is no report.
[[nodiscard]] ReportName read_report_name(std::string_view title_or_path);

/// The first pair of dates in `text`: "2024.08.10~2024.08.23", "2024-8-10 至 8-23", "20240810_20240823".
[[nodiscard]] std::optional<storage::Days> read_days(std::string_view text);

}  // namespace docent::campaign
