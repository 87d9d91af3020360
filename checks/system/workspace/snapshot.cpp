#include "checks/system/workspace/snapshot.hpp"

#include <deque>

#include "checks/model/digest.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/formats.hpp"
#include "checks/system/sandbox/layers.hpp"
#include "checks/system/workspace/layer.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

constexpr int kMaxLinks = 40;  ///< As in the kernel.

struct Found {
    fs::path path;   ///< In the tree, with no link in it.
    fs::path place;  ///< On the disk.
    fs::file_status status;
};

/// Follows links as a sandbox would, for as long as they stay in the tree. The status tells of a miss.
Found resolve(const std::vector<fs::path>& layers, const fs::path& path) {
    if (path.is_absolute()) return {};
    std::deque<fs::path> ahead(path.begin(), path.end());
    Found found{.status = fs::file_status(fs::file_type::directory)};
    for (int links = 0; !ahead.empty();) {
        const fs::path name = std::move(ahead.front());
        ahead.pop_front();
        if (!fs::is_directory(found.status) || (name == ".." && found.path.empty())) return {};
        if (name == "..") found.path = found.path.parent_path();
        if (name.empty() || name == "." || name == "..") continue;

        const std::vector<fs::path> places = sandbox::locate_in_layers(layers, found.path / name);
        if (places.empty()) return {};
        std::error_code gone;
        if (const fs::file_status status = fs::symlink_status(places.front(), gone);
            !fs::is_symlink(status)) {
            found = {.path = found.path / name, .place = places.front(), .status = status};
            continue;
        }
        const fs::path target = fs::read_symlink(places.front(), gone);
        if (gone || target.is_absolute() || ++links > kMaxLinks) return {};
        ahead.insert(ahead.begin(), target.begin(), target.end());
    }
    return found;
}

}  // namespace

std::optional<std::string> Snapshot::read(std::string_view path) const {
    const Found found = resolve(state_->layers, path);
    return fs::is_regular_file(found.status) ? disk::read_file(found.place) : std::nullopt;
}

bool Snapshot::is_file(std::string_view path) const {
    return fs::is_regular_file(resolve(state_->layers, path).status);
}

bool Snapshot::is_directory(std::string_view path) const {
    return fs::is_directory(resolve(state_->layers, path).status);
}

std::vector<std::string> Snapshot::list(std::string_view folder) const {
    const Found found = resolve(state_->layers, folder);
    if (!fs::is_directory(found.status)) return {};
    return sandbox::list_layers(state_->layers, found.path);
}

Result<Snapshot> Snapshot::with(const std::map<std::string, std::string>& files) const {
    if (files.empty()) return *this;
    return disk::guarded([&]() -> Result<Snapshot> {
        auto next = std::make_shared<State>(*state_);
        LayerWriter writer(next->add_scratch_layer(), next->salt);
        for (const auto& [path, bytes] : files) {
            if (!git::is_safe_path(path)) throw std::system_error(EINVAL, std::generic_category(), path);
            writer.add({.path = path}, bytes);
            next->id = digest({next->id, path, bytes});
        }
        return Snapshot(std::move(next));
    });
}

std::vector<sandbox::Mount> Snapshot::mounts() const {
    const std::vector<fs::path>& layers = state_->layers;
    return {
        {.source = layers.front(), .target = kRepositoryMount, .layers = {layers.begin() + 1, layers.end()}}};
}

const std::string& Snapshot::id() const {
    return state_->id;
}

}  // namespace docent::checks
