// Changes a repository's report periods, and asks for the writes that a change calls for.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "service/worker/context.hpp"
#include "storage/campaign_records.hpp"

namespace docent::campaign {

using Periods = std::vector<storage::Period>;

/// Opens or writes a collection issue. Its key is the period's id.
inline constexpr const char* kRosterJob = "roster";

struct PeriodStore {
    worker::Services services;
    storage::Id repository_id = 0;
    std::string timezone;

    /// Gives `edit` the periods, newest first. Then matches the reports afresh and saves what differs.
    void change(storage::Transaction& transaction, const std::function<void(Periods&)>& edit) const;

    void request_write(storage::Transaction& transaction, storage::Id period) const;
};

/// The roster of the latest period that starts before `days` and has one.
[[nodiscard]] std::vector<storage::RosterEntry> last_roster(const Periods& periods, storage::Days days);

}  // namespace docent::campaign
