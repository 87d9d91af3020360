// Reads stored deliveries, and puts each in the queue of its repository or drops it.
#pragma once

#include "service/config/server.hpp"
#include "storage/database.hpp"

namespace docent::worker {

/// Sorts the oldest few. False if there were none. Dropped are the malformed, those of owners that are not
/// allowed, and events that docent does not act on.
bool sort_deliveries(storage::Database& database, const config::ServerSettings& settings);

}  // namespace docent::worker
