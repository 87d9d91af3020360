// Reads stored deliveries, and puts each in the queue of its repository or drops it.
#pragma once

#include <chrono>
#include <functional>

#include "service/config/server.hpp"
#include "storage/database.hpp"

namespace docent::worker {

/// Sorts the oldest few. False if there were none. Dropped are the malformed, those of owners that are not
/// allowed, and events that docent does not act on.
bool sort_deliveries(storage::Database& database, const config::ServerSettings& settings);

/// Pauses after a batch: briefly, or for up to two seconds while deliveries flood in. `received` counts all
/// deliveries so far, and `before` is its count from before the batch.
void yield_to_intake(storage::Id before, const std::function<storage::Id()>& received,
                     const std::function<void(std::chrono::milliseconds)>& pause);

}  // namespace docent::worker
