// What lies where below a cache folder, for those who fill it and those who prune it:
//
//   entries/REPOSITORY/KIND/KEY   a file or a folder, whose mtime is when it was last used
//   scratch/HOLDER/               locked while its owner lives
//   scratch/HOLDER/born           made with it, and never touched again
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::cache_layout {

inline constexpr std::string_view kEntries = "entries";
inline constexpr std::string_view kScratch = "scratch";
inline constexpr std::string_view kBorn = "born";

/// Held shared to take an entry or a scratch folder into use, and exclusive to decide that one is not.
/// Creates the cache if need be. Both throw std::system_error.
[[nodiscard]] disk::Descriptor lock_cache(const std::filesystem::path& cache_dir, disk::Lock kind);

/// When the oldest scratch folder that is in use was made.
[[nodiscard]] std::optional<std::filesystem::file_time_type> oldest_use(
    const std::filesystem::path& cache_dir);

/// Removes the scratch folders of processes that were killed.
void remove_abandoned_scratch(const std::filesystem::path& cache_dir);

}  // namespace docent::checks::cache_layout
