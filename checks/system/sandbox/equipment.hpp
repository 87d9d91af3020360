// What the capabilities GPU and DISTRIBUTED add to a sandbox.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks::sandbox {

inline constexpr const char* kGpu = "GPU";
inline constexpr const char* kDistributed = "DISTRIBUTED";

/// The nodes that CUDA needs, the control node first. None unless the driver has made that one.
[[nodiscard]] std::vector<std::filesystem::path> gpu_devices(const std::filesystem::path& folder = "/dev");

/// Gives the job the devices and the larger limits that these upper-case capabilities stand for.
void equip(Job& job, const std::vector<std::string>& capabilities);

}  // namespace docent::checks::sandbox
