// Where each tool looks for its settings.
#pragma once

#include <string>

#include "checks/project/commands/documents.hpp"

namespace docent::checks {

struct ToolSettings {
    std::string file;  ///< Empty if there are none.
    Document values;

    [[nodiscard]] const Document& operator[](std::string_view keys) const { return value_at(values, keys); }
};

/// The names of all files that hold a tool's settings.
[[nodiscard]] std::vector<std::string> settings_file_names();

/// Those in this very folder. `tool` is mypy, pyright, pyrefly, ty, pytest or xdoctest.
[[nodiscard]] ToolSettings settings_in(Documents& documents, std::string_view tool,
                                       const std::string& folder);
/// Those in this folder, or else in the nearest above it.
[[nodiscard]] ToolSettings settings_above(Documents& documents, std::string_view tool, std::string folder);
/// Those in a file that a command names.
[[nodiscard]] ToolSettings settings_from(Documents& documents, std::string_view tool,
                                         const std::string& file);

}  // namespace docent::checks
