// Where the programs that docent runs are.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace docent::checks::process {

/// The environment with docent's python, git, bwrap and ruff: lib/docent/tools in an installation, the
/// conda environment that holds docent's package, or else the one that docent was built with.
[[nodiscard]] const std::filesystem::path& tools_dir();
[[nodiscard]] std::filesystem::path tool(std::string_view name);

/// A program of the user's, as a shell would find it: on PATH, unless the name holds a slash.
[[nodiscard]] std::optional<std::filesystem::path> find_program(const std::filesystem::path& name);

}  // namespace docent::checks::process
