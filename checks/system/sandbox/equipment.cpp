#include "checks/system/sandbox/equipment.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/system/disk/files.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

constexpr std::uint64_t kLargeMemory = 16ULL << 30;
constexpr std::uint64_t kLargeDisk = 4ULL << 30;
constexpr int kManyProcesses = 2048;

}  // namespace

std::vector<fs::path> gpu_devices(const fs::path& folder) {
    static const RE2 kNode(R"(nvidia(\d+|-uvm))");
    std::vector<fs::path> nodes{folder / "nvidiactl"};
    if (!fs::exists(nodes.front())) return {};
    for (const fs::path& node : disk::children(folder)) {
        if (RE2::FullMatch(node.filename().native(), kNode)) nodes.push_back(node);
    }
    return nodes;
}

void equip(Job& job, const std::vector<std::string>& capabilities) {
    const bool gpu = std::ranges::contains(capabilities, kGpu);
    const bool distributed = std::ranges::contains(capabilities, kDistributed);
    if (!gpu && !distributed) return;
    job.limits.memory_bytes = kLargeMemory;
    job.limits.disk_bytes = kLargeDisk;
    job.limits.processes = kManyProcesses;
    if (gpu) job.devices = gpu_devices();
    // Both pass over the loopback unless it is named.
    if (distributed) job.environment.insert({{"GLOO_SOCKET_IFNAME", "lo"}, {"NCCL_SOCKET_IFNAME", "lo"}});
}

}  // namespace docent::checks::sandbox
