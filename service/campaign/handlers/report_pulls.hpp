// Notices the pull requests that hand in weekly reports.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

/// Ticks or unticks its author, and checks the report for the required headings.
[[nodiscard]] worker::Outcome follow_report_pull(worker::Context& context, const worker::PullUpdate& update);

}  // namespace docent::campaign
