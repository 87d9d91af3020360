// What docent does because time has passed. Neither calls GitHub: they ask the outbox.
#pragma once

#include "checks/model/message.hpp"
#include "service/worker/context.hpp"
#include "storage/campaign_records.hpp"

namespace docent::campaign {

/// Reminds the holders of idle claims, and later releases them. One comment a board tells of each.
void sweep_idle_claims(const worker::Services& services);

/// Once for each period, shortly before its deadline.
void remind_of_reports(const worker::Services& services);

/// It mentions only those whose report is missing.
[[nodiscard]] checks::Message report_reminder(const storage::Period& period, const config::Reports& reports);

}  // namespace docent::campaign
