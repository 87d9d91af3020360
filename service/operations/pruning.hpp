// Keeps the data folder from growing for ever.
#pragma once

#include <cstdint>

#include "service/config/server.hpp"
#include "storage/database.hpp"

namespace docent::operations {

/// Mirrors and caches give way before the disk is fuller than this, so that deliveries can still be stored.
inline constexpr std::uint64_t kDiskReserveBytes = 512ULL << 20U;

inline constexpr std::chrono::minutes kPruningPeriod{15};

/// Removes the least recently used mirrors and caches beyond the disk budget.
void prune_disk(const config::ServerSettings& settings);
/// Does that, and forgets old deliveries.
void prune(const config::ServerSettings& settings, storage::Database& database);

}  // namespace docent::operations
