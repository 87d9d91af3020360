#include "checks/system/workspace/prune.hpp"

#include <algorithm>
#include <vector>

#include "checks/system/disk/files.hpp"
#include "checks/system/git/mirror.hpp"
#include "checks/system/workspace/cache_layout.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

struct Item {
    fs::path path;
    bool mirror = false;
    fs::file_time_type used;
    std::uint64_t bytes = 0;
};

std::vector<Item> least_recently_used_first(const DiskBudget& budget) {
    std::vector<Item> items;
    const auto add_children = [&](const fs::path& folder, bool mirror) {
        for (const fs::path& path : disk::children(folder)) {
            std::error_code gone;
            const auto used = fs::last_write_time(path, gone);
            if (!gone) items.push_back({path, mirror, used, disk::space_used(path)});
        }
    };
    for (const fs::path& repository : disk::children(budget.cache_dir / cache_layout::kEntries)) {
        for (const fs::path& kind : disk::children(repository)) add_children(kind, false);
    }
    add_children(budget.mirrors_dir, true);
    std::ranges::sort(items, {}, &Item::used);
    return items;
}

bool remove_entry(const fs::path& cache_dir, const fs::path& entry) {
    // Renaming needs no space, so this works on a full disk. What a crash leaves counts as abandoned.
    const fs::path doomed = cache_dir / cache_layout::kScratch / ("pruned-" + entry.filename().native());
    std::error_code error;
    {
        const disk::Descriptor deciding = cache_layout::lock_cache(cache_dir, disk::Lock::Exclusive);
        const auto used = fs::last_write_time(entry, error);
        const auto in_use_since = cache_layout::oldest_use(cache_dir);
        if (error || (in_use_since && used >= *in_use_since)) return false;
        fs::rename(entry, doomed, error);
        if (error) return false;
    }
    fs::remove_all(doomed, error);
    return true;
}

}  // namespace

Result<Pruned> prune(const DiskBudget& budget) {
    return disk::guarded([&]() -> Result<Pruned> {
        cache_layout::remove_abandoned_scratch(budget.cache_dir);
        const std::vector<Item> items = least_recently_used_first(budget);
        Pruned pruned;
        for (const Item& item : items) pruned.kept_bytes += item.bytes;
        for (const Item& item : items) {
            if (pruned.kept_bytes <= budget.bytes) break;
            if (item.mirror ? git::remove_mirror(item.path) : remove_entry(budget.cache_dir, item.path)) {
                pruned.kept_bytes -= item.bytes;
                pruned.freed_bytes += item.bytes;
                ++pruned.removed;
            }
        }
        return pruned;
    });
}

}  // namespace docent::checks
