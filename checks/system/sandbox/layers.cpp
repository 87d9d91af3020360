#include "checks/system/sandbox/layers.hpp"

#include <map>
#include <ranges>

#include <sys/stat.h>

#include "checks/system/disk/descriptor.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

/// A whiteout of this name, which no repository can use, marks each folder above a whiteout that is a
/// named pipe.
constexpr std::string_view kUnmountable = ".git";

bool is_whiteout(fs::file_status status) {
    return fs::is_character_file(status) || fs::is_fifo(status);
}

void make_pipe(const fs::path& path) {
    if (::mkfifo(path.c_str(), 0) != 0 && errno != EEXIST) disk::throw_errno(path.native());
}

fs::file_status status_of(const fs::path& path) {
    std::error_code missing;
    return fs::symlink_status(path, missing);
}

/// Folders merge, down to the first layer that has anything else under that name.
std::vector<fs::path> step_into(const std::vector<fs::path>& folders, const fs::path& name) {
    std::vector<fs::path> places;
    for (const fs::path& folder : folders) {
        const fs::file_status status = status_of(folder / name);
        if (!fs::exists(status)) continue;
        const bool shows = fs::is_directory(status) || (places.empty() && !is_whiteout(status));
        if (shows) places.push_back(folder / name);
        if (!fs::is_directory(status)) break;
    }
    return places;
}

void link_or_copy(const fs::path& file, const fs::path& copy) {
    std::error_code other_device;
    fs::create_hard_link(file, copy, other_device);
    if (!other_device) return;
    fs::copy_file(file, copy);
    fs::last_write_time(copy, fs::last_write_time(file));
}

void lay_over(const fs::path& layer, const fs::path& merged) {
    for (const auto& entry : fs::directory_iterator(layer)) {
        const fs::path place = merged / entry.path().filename();
        const fs::file_status status = entry.symlink_status();
        if (!fs::is_directory(status) || !fs::is_directory(fs::symlink_status(place))) fs::remove_all(place);
        if (fs::is_directory(status)) {
            disk::make_folders(place);
            lay_over(entry.path(), place);
        } else if (fs::is_symlink(status)) {
            fs::copy_symlink(entry.path(), place);
        } else if (fs::is_regular_file(status)) {
            link_or_copy(entry.path(), place);
        }
    }
}

}  // namespace

void make_whiteout(const fs::path& layer, const fs::path& path) {
    const fs::path place = layer / path;
    disk::make_folders(place.parent_path());
    if (::mknod(place.c_str(), S_IFCHR, 0) == 0) return;
    // Old kernels, and a cache that is itself on an overlay, refuse the real thing.
    make_pipe(place);
    fs::path above = layer;
    for (const fs::path& name : path) {
        make_pipe(above / kUnmountable);
        above /= name;
    }
}

bool is_mountable(const fs::path& layer) {
    return !is_whiteout(status_of(layer / kUnmountable));
}

std::vector<fs::path> locate_in_layers(const std::vector<fs::path>& layers, const fs::path& path) {
    std::vector<fs::path> places(layers.rbegin(), layers.rend());
    for (const fs::path& name : path) {
        if (places.empty() || !fs::is_directory(status_of(places.front()))) return {};
        places = step_into(places, name);
    }
    return places;
}

std::vector<std::string> list_layers(const std::vector<fs::path>& layers, const fs::path& folder) {
    std::map<std::string, bool> shown;
    for (const fs::path& place : locate_in_layers(layers, folder)) {
        if (!fs::is_directory(status_of(place))) break;
        for (const auto& entry : fs::directory_iterator(place)) {
            shown.emplace(entry.path().filename(), entry.is_symlink() || !entry.is_other());
        }
    }
    std::erase_if(shown, [](const auto& name) { return !name.second; });
    return shown | std::views::keys | std::ranges::to<std::vector>();
}

void merge_layers(const std::vector<fs::path>& layers, const fs::path& merged) {
    for (const fs::path& layer : layers) lay_over(layer, merged);
}

}  // namespace docent::checks::sandbox
