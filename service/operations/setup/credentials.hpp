// Stores a new App's credentials where `docent serve` finds them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checks/model/message.hpp"
#include "checks/system/disk/descriptor.hpp"
#include "service/config/server.hpp"
#include "service/github/registration.hpp"

namespace docent::operations {

/// To be held from before the App is created, since GitHub hands its key over only once. Fails if there are
/// credentials already, if another set-up is under way, or if the settings file could not be written.
[[nodiscard]] checks::Result<checks::disk::Descriptor> reserve_settings_file(
    const std::filesystem::path& file, const config::ServerSettings& settings);

/// Adds to what `file` holds, and puts the key beside it. Both get mode 0600. The allowed owners are the
/// App's owner, `guests`, and any that `settings` has.
[[nodiscard]] checks::Result<void> store_credentials(const std::filesystem::path& file,
                                                     const github::NewApp& app,
                                                     const config::ServerSettings& settings,
                                                     const std::vector<std::string>& guests);

}  // namespace docent::operations
