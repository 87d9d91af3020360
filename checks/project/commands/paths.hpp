// Paths inside a repository, as its files write them. The top is "".
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks {

[[nodiscard]] inline std::string joined(std::string_view folder, std::string_view name) {
    return std::string(folder) + (folder.empty() || name.empty() ? "" : "/") + std::string(name);
}

[[nodiscard]] inline std::string folder_of(std::string_view path) {
    return std::filesystem::path(path).parent_path();
}

[[nodiscard]] inline std::string file_name_of(std::string_view path) {
    return std::filesystem::path(path).filename();
}

[[nodiscard]] inline bool lies_in(std::string_view path, std::string_view folder) {
    return folder.empty() || path == folder || (path.starts_with(folder) && path[folder.size()] == '/');
}

/// The rest of a path that lies in `folder`.
[[nodiscard]] inline std::string_view path_below(std::string_view path, std::string_view folder) {
    return path.substr(std::min(path.size(), folder.empty() ? 0 : folder.size() + 1));
}

/// Where `written` leads from `folder`; nothing if that is outside the repository.
[[nodiscard]] inline std::optional<std::string> path_from(std::string_view folder, std::string_view written) {
    const std::filesystem::path top(kRepositoryMount);
    const std::string whole = (top / folder / written / "").lexically_normal().parent_path();
    if (!lies_in(whole, kRepositoryMount)) return std::nullopt;
    return std::string(path_below(whole, kRepositoryMount));
}

[[nodiscard]] inline bool is_package(const Snapshot& files, std::string_view folder) {
    return files.is_file(joined(folder, "__init__.py")) || files.is_file(joined(folder, "__init__.pyi"));
}

}  // namespace docent::checks
