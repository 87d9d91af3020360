#include "checks/system/workspace/cache.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "checks/model/digest.hpp"
#include "checks/system/workspace/cache_layout.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

/// Sets `in_use` before a pruner can take the new folder for abandoned.
disk::OwnedFolder make_holder(const fs::path& cache_dir, disk::Descriptor& in_use) {
    const disk::Descriptor taking = cache_layout::lock_cache(cache_dir, disk::Lock::Shared);
    disk::OwnedFolder holder(disk::make_unique_folder(cache_dir / cache_layout::kScratch / ""));
    in_use = disk::lock(holder.path(), disk::Lock::Shared);
    disk::write_file(holder.path() / cache_layout::kBorn, "");
    return holder;
}

/// Whatever the umask was, a sandbox that runs as another user can read it.
void open_to_sandboxes(const fs::path& folder) {
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        const fs::file_status status = entry.symlink_status();
        const fs::perms wanted =
            fs::perms::others_read | (fs::is_directory(status) ? fs::perms::others_exec : fs::perms::none);
        if (!fs::is_symlink(status) && (status.permissions() & wanted) != wanted) {
            fs::permissions(entry.path(), wanted, fs::perm_options::add);
        }
    }
}

void publish(const fs::path& made, const fs::path& entry) {
    fs::create_directories(entry.parent_path());
    disk::touch(made);
    fs::rename(made, entry);
}

}  // namespace

ScratchDir::ScratchDir(const fs::path& cache_dir)
    : holder_(make_holder(cache_dir, in_use_)), path_(holder_.path() / "files") {
    disk::make_folders(path_);
}

Cache::Cache(const Host& host)
    : root_(fs::absolute(host.cache_dir)),
      repository_(root_ / cache_layout::kEntries / digest({host.repository_key})) {}

Cache Cache::shared() const {
    Cache common = *this;
    common.repository_.replace_filename("shared");
    return common;
}

std::optional<std::string> Cache::get(std::string_view kind, std::string_view key) const {
    return find(kind, key).and_then(disk::read_file);
}

void Cache::put(std::string_view kind, std::string_view key, std::string_view value) const {
    try {
        const ScratchDir scratch(root_);
        disk::write_file(scratch.path() / "value", value);
        publish(scratch.path() / "value", repository_ / kind / key);
    } catch (const std::system_error& error) {
        spdlog::warn("could not add to the cache: {}", error.what());
    }
}

Result<fs::path> Cache::folder(std::string_view kind, std::string_view key,
                               const std::function<Result<void>(const fs::path&)>& fill) const {
    if (auto found = find(kind, key)) return *found;
    return disk::guarded([&]() -> Result<fs::path> {
        const ScratchDir scratch(root_);
        fs::path entry = repository_ / kind / key;
        const fs::path turn_file = entry.parent_path() / ("." + entry.filename().native());
        fs::create_directories(entry.parent_path());
        const disk::Descriptor turn = disk::lock(turn_file, disk::Lock::Exclusive);
        if (!find(kind, key)) {
            if (auto filled = fill(scratch.path()); !filled) return std::unexpected(filled.error());
            open_to_sandboxes(scratch.path());
            publish(scratch.path(), entry);
        }
        fs::remove(turn_file);
        return entry;
    });
}

std::optional<fs::path> Cache::find(std::string_view kind, std::string_view key) const {
    const fs::path entry = repository_ / kind / key;
    const auto used = disk::guarded([&]() -> Result<bool> {
        const disk::Descriptor taking = cache_layout::lock_cache(root_, disk::Lock::Shared);
        return disk::touch(entry);
    });
    return used.value_or(false) ? std::optional(entry) : std::nullopt;
}

std::vector<std::string> Cache::keys(std::string_view kind) const {
    std::multimap<fs::file_time_type, std::string, std::greater<>> by_use;
    for (const fs::path& entry : disk::children(repository_ / kind)) {
        std::error_code gone;
        const auto used = fs::last_write_time(entry, gone);
        if (!gone && !entry.filename().native().starts_with('.')) by_use.emplace(used, entry.filename());
    }
    return by_use | std::views::values | std::ranges::to<std::vector>();
}

std::optional<fs::path> Cache::newest(std::string_view kind) const {
    const std::vector<std::string> all = keys(kind);
    return all.empty() ? std::nullopt : find(kind, all.front());
}

Result<ScratchDir> Cache::scratch() const {
    return disk::guarded([&]() -> Result<ScratchDir> { return ScratchDir(root_); });
}

}  // namespace docent::checks
