// Keeps a data folder to one process at a time.
#pragma once

#include <filesystem>

#include "checks/model/message.hpp"
#include "checks/system/disk/descriptor.hpp"

namespace docent::worker {

/// Creates the folder if need be. The lock ends with the descriptor, so a crash leaves none behind.
[[nodiscard]] checks::Result<checks::disk::Descriptor> lock_data_folder(const std::filesystem::path& folder);

}  // namespace docent::worker
