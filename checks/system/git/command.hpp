// The one way docent starts git.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checks/system/process/process.hpp"

namespace docent::checks::git {

/// Runs no hook or monitor, follows no replacement or graft, asks no question, and reads neither the
/// system's nor the user's configuration.
[[nodiscard]] process::Command git_command(const std::filesystem::path& directory,
                                           const std::vector<std::string>& arguments);

/// Overrides a setting through the environment, where other users cannot see it.
void configure(process::Command& command, const std::string& key, const std::string& value);

/// Its standard output. An exit status above `highest_status` is a failure.
[[nodiscard]] Result<std::string> output_of(const process::Command& command, const std::stop_token& stop = {},
                                            int highest_status = 0);

}  // namespace docent::checks::git
