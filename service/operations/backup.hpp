// Takes and restores copies of the database. Mirrors and caches need none, since they can be made again.
#pragma once

#include <filesystem>
#include <optional>

#include "checks/model/message.hpp"
#include "service/config/server.hpp"

namespace docent::operations {

/// Safe while the service runs. `target` is a new file, or a folder in which one is named after the time.
/// Returns the file, which has been verified.
[[nodiscard]] checks::Result<std::filesystem::path> back_up(const config::ServerSettings& settings,
                                                            std::filesystem::path target);

/// Refused while the service runs, and for a backup that is damaged or of a newer version. Returns where
/// the database that it replaced is kept, if there was one.
[[nodiscard]] checks::Result<std::optional<std::filesystem::path>> restore(
    const config::ServerSettings& settings, const std::filesystem::path& backup);

}  // namespace docent::operations
