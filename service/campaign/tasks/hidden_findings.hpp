// Keeps a finding whose annotation was only turned into `Any`.
#pragma once

#include "checks/model/report.hpp"

namespace docent::campaign {

/// Adds to `report` those findings of `earlier`, the pull request's last one, that went away because the
/// annotation they were about became `Any`. Each keeps its id and severity for as long as the `Any` stays.
void keep_findings_hidden_by_any(const checks::Report& earlier, checks::Report& report);

}  // namespace docent::campaign
