#include "checks/project/tool_settings.hpp"

#include <algorithm>

#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

struct SettingsPlace {
    std::string_view tool;
    std::string_view file;
    std::string_view section;
    bool shared = false;  ///< The file counts only if it has the section.
};

/// In the order in which each tool looks.
constexpr SettingsPlace kSettingsPlaces[] = {
    {"mypy", "mypy.ini", "mypy"},
    {"mypy", ".mypy.ini", "mypy"},
    {"mypy", "pyproject.toml", "tool/mypy", true},
    {"mypy", "setup.cfg", "mypy", true},
    {"pyright", "pyrightconfig.json", ""},
    {"pyright", "pyproject.toml", "tool/pyright", true},
    {"pyright", "pyproject.toml", "tool/basedpyright", true},
    {"pyrefly", "pyrefly.toml", ""},
    {"pyrefly", "pyproject.toml", "tool/pyrefly", true},
    {"ty", "ty.toml", ""},
    {"ty", "pyproject.toml", "tool/ty", true},
    {"pytest", "pytest.toml", "pytest"},
    {"pytest", ".pytest.toml", "pytest"},
    {"pytest", "pytest.ini", "pytest"},
    {"pytest", ".pytest.ini", "pytest"},
    {"pytest", "pyproject.toml", "tool/pytest/ini_options", true},
    {"pytest", "pyproject.toml", "tool/pytest", true},
    {"pytest", "tox.ini", "pytest", true},
    {"pytest", "setup.cfg", "tool:pytest", true},
    {"xdoctest", "pyproject.toml", "tool/xdoctest", true},
};

}  // namespace

std::vector<std::string> settings_file_names() {
    std::vector<std::string> names;
    for (const SettingsPlace& place : kSettingsPlaces) {
        if (!std::ranges::contains(names, place.file)) names.emplace_back(place.file);
    }
    return names;
}

ToolSettings settings_in(Documents& documents, std::string_view tool, const std::string& folder) {
    for (const SettingsPlace& place : kSettingsPlaces) {
        const std::string file = joined(folder, place.file);
        if (place.tool != tool || !documents.files().is_file(file)) continue;
        const Document& values = value_at(documents.read(file), place.section);
        if (!place.shared || values.is_object()) return {file, values};
    }
    return {};
}

ToolSettings settings_above(Documents& documents, std::string_view tool, std::string folder) {
    for (;; folder = folder_of(folder)) {
        ToolSettings settings = settings_in(documents, tool, folder);
        if (!settings.file.empty() || folder.empty()) return settings;
    }
}

ToolSettings settings_from(Documents& documents, std::string_view tool, const std::string& file) {
    if (documents.files().is_directory(file)) return settings_in(documents, tool, file);
    if (!documents.files().is_file(file)) return {};
    const Document& whole = documents.read(file);
    for (const SettingsPlace& place : kSettingsPlaces) {
        const Document& values = value_at(whole, place.section);
        if (place.tool == tool && !place.section.empty() && values.is_object()) return {file, values};
    }
    return {file, whole};
}

}  // namespace docent::checks
