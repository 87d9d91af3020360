// Says why a sandbox did not start, and what would cure it.
#pragma once

#include <filesystem>
#include <string>

#include "checks/model/message.hpp"

namespace docent::checks::sandbox {

/// `complaint` is what bubblewrap or the kernel said. `system` is the root of the files that tell how the
/// machine is set up.
[[nodiscard]] Failure diagnose(const std::string& complaint, const std::filesystem::path& system = "/");

}  // namespace docent::checks::sandbox
