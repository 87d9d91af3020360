// Deliveries that GitHub lists and docent does not have, until they arrive or are too old to ask for.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/database.hpp"

namespace docent::storage {

/// When GitHub's list of deliveries was first and last read into this database.
struct Sweeps {
    Time first_at;
    Time last_at;
    /// Up to this time deliveries went into a later state of this database, which a backup has replaced.
    Time lost_until;
};

[[nodiscard]] std::optional<Sweeps> find_sweeps(const Transaction& transaction);
void record_sweep(Transaction& transaction, Time at, Time lost_until);

struct MissedDelivery {
    std::string guid;
    Id attempt_id = 0;
    Time delivered_at;
    int asked = 0;  ///< How often GitHub was asked to send it again.
};

/// Does nothing if that guid is stored, or is known to be missed already.
void note_missed_delivery(Transaction& transaction, const MissedDelivery& delivery);
/// Forgets those that have arrived meanwhile, and those from before `too_old`. Returns how many were too old.
int settle_missed_deliveries(Transaction& transaction, Time too_old);
/// Those to be asked for at or before `time`, oldest first.
[[nodiscard]] std::vector<MissedDelivery> missed_deliveries_due(const Transaction& transaction, Time time);
void record_asking(Transaction& transaction, std::string_view guid, Time next_at);
[[nodiscard]] int count_missed_deliveries(const Transaction& transaction);

}  // namespace docent::storage
