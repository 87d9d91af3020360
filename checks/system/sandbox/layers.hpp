// Folders laid over one another as overlayfs does it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace docent::checks::sandbox {

/// Marks `path` as deleted from the layers below `layer`. Throws std::system_error.
void make_whiteout(const std::filesystem::path& layer, const std::filesystem::path& path);
/// False if a whiteout had to be made in a form that only docent understands.
[[nodiscard]] bool is_mountable(const std::filesystem::path& layer);

/// Where `path` really is in an overlay of `layers`, the lowest first: one file or link, or each folder
/// that contributes to it, the topmost first. Follows no link.
[[nodiscard]] std::vector<std::filesystem::path> locate_in_layers(
    const std::vector<std::filesystem::path>& layers, const std::filesystem::path& path);
/// The sorted names in a folder of that overlay.
[[nodiscard]] std::vector<std::string> list_layers(const std::vector<std::filesystem::path>& layers,
                                                   const std::filesystem::path& folder);

/// Builds in the empty folder `merged` what an overlay of `layers`, the lowest first, would show, with the
/// same mtimes. Throws std::system_error.
void merge_layers(const std::vector<std::filesystem::path>& layers, const std::filesystem::path& merged);

}  // namespace docent::checks::sandbox
