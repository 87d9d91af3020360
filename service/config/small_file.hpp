// Reads the short files that hold settings and secrets.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "checks/model/message.hpp"

namespace docent::config {

/// At most `limit` bytes from the start of the file. A failure is the user's, and names the file.
[[nodiscard]] checks::Result<std::string> read_start_of(const std::filesystem::path& file, std::size_t limit);

}  // namespace docent::config
