// Keeps caches and mirrors within a disk budget.
#pragma once

#include <cstdint>
#include <filesystem>

#include "checks/model/message.hpp"

namespace docent::checks {

struct DiskBudget {
    std::filesystem::path cache_dir;    ///< As in Host.
    std::filesystem::path mirrors_dir;  ///< Each folder in it is one mirror. May be empty.
    std::uint64_t bytes = 0;
};

struct Pruned {
    std::uint64_t freed_bytes = 0;
    std::uint64_t kept_bytes = 0;  ///< Over the budget only if the rest is in use.
    int removed = 0;
};

/// Removes the least recently used first, and never what a running review may need. Safe beside reviews
/// in this or another process.
[[nodiscard]] Result<Pruned> prune(const DiskBudget& budget);

}  // namespace docent::checks
