#include "service/operations/pruning.hpp"

#include <algorithm>
#include <filesystem>

#include <spdlog/spdlog.h>

#include "checks/system/workspace/prune.hpp"
#include "service/messages/messages.hpp"
#include "storage/queue.hpp"

namespace docent::operations {

namespace {

/// Returns how many bytes are left.
std::uint64_t prune_files(const config::ServerSettings& settings, std::uint64_t budget) {
    const auto pruned = checks::prune(
        {.cache_dir = settings.cache_dir(), .mirrors_dir = settings.mirrors_dir(), .bytes = budget});
    if (!pruned) {
        spdlog::warn("Cannot prune mirrors and caches: {}", messages::plain(pruned.error().message));
        return 0;
    }
    if (pruned->removed > 0) {
        spdlog::info("Pruned {} mirrors and caches, of {} MiB", pruned->removed, pruned->freed_bytes >> 20U);
    }
    return pruned->kept_bytes;
}

}  // namespace

void prune_disk(const config::ServerSettings& settings) {
    const std::uint64_t kept = prune_files(settings, settings.disk_budget);
    const std::uint64_t available = std::filesystem::space(settings.data_dir).available;
    if (available < kDiskReserveBytes) {
        spdlog::warn("Only {} MiB are free in {}", available >> 20U, settings.data_dir.string());
        prune_files(settings, kept - std::min(kept, kDiskReserveBytes - available));
    }
}

void prune(const config::ServerSettings& settings, storage::Database& database) {
    // Files go first: on a full disk, even deleting rows needs room.
    prune_disk(settings);
    const int forgotten = database.write([&](storage::Transaction& transaction) {
        return storage::prune_jobs(transaction, transaction.now() - std::chrono::days(settings.keep_days));
    });
    if (forgotten > 0) spdlog::info("Forgot {} deliveries older than {} days", forgotten, settings.keep_days);
}

}  // namespace docent::operations
