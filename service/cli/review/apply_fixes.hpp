// Writes verified fixes into a working tree.
#pragma once

#include <filesystem>

#include "checks/model/report.hpp"

namespace docent::cli {

/// Returns how many findings were fixed. Each file keeps its encoding, line ends and mode. Nothing is
/// written if any file no longer has the lines that were checked.
[[nodiscard]] checks::Result<int> apply_fixes(const checks::Report& report, const std::filesystem::path& top);

/// Through a second file, so that a full disk leaves the first whole.
[[nodiscard]] checks::Result<void> replace_file(const std::filesystem::path& file, const std::string& bytes);

}  // namespace docent::cli
