#include "checks/system/workspace/cache_layout.hpp"

#include <algorithm>
#include <vector>

#include "checks/system/disk/files.hpp"

namespace docent::checks::cache_layout {

namespace fs = std::filesystem;

namespace {

/// Nothing while the folder's owner lives, or if the owner has just removed it.
std::optional<disk::Descriptor> claim(const fs::path& holder) {
    try {
        return fs::is_directory(holder) ? disk::try_lock(holder, disk::Lock::Exclusive) : std::nullopt;
    } catch (const std::system_error&) {
        return std::nullopt;
    }
}

}  // namespace

disk::Descriptor lock_cache(const fs::path& cache_dir, disk::Lock kind) {
    for (const std::string_view part : {kEntries, kScratch}) disk::make_private_folder(cache_dir / part);
    return disk::lock(cache_dir / kScratch, kind);
}

std::optional<fs::file_time_type> oldest_use(const fs::path& cache_dir) {
    std::optional<fs::file_time_type> oldest;
    for (const fs::path& holder : disk::children(cache_dir / kScratch)) {
        std::error_code gone;
        const auto born = fs::last_write_time(holder / kBorn, gone);
        if (!gone && !claim(holder)) oldest = std::min(born, oldest.value_or(born));
    }
    return oldest;
}

void remove_abandoned_scratch(const fs::path& cache_dir) {
    std::vector<disk::Descriptor> claims;
    std::vector<disk::OwnedFolder> abandoned;  // Emptied after the cache's lock is given up.
    const disk::Descriptor deciding = lock_cache(cache_dir, disk::Lock::Exclusive);
    for (const fs::path& holder : disk::children(cache_dir / kScratch)) {
        if (auto held = claim(holder)) {
            claims.push_back(std::move(*held));
            abandoned.emplace_back(holder);
        }
    }
}

}  // namespace docent::checks::cache_layout
