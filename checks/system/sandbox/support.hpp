// Finds out whether a sandbox starts on this machine, and how well it can be limited.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::checks::sandbox {

/// Time, processes, disk and output are limited wherever a sandbox starts.
struct Support {
    /// A cgroup bounds a sandbox's memory in all. Without one, each process has the limit to itself.
    bool total_memory = false;
    /// Layers are mounted. Without that they are copied for each job, which is slow in a large repository.
    bool overlay = false;
};

/// Starts a sandbox. A failure names the cause and the cure; its key is `sandbox.apparmor` where the
/// profile in deploy/ is needed. A server should call this before it starts any other process, since
/// a version 2 cgroup can only be divided while docent is alone in it.
[[nodiscard]] Result<Support> inspect();

/// A warning if any of these upper-case capabilities stands for a device that no sandbox gets.
[[nodiscard]] std::optional<Message> missing_devices(const std::vector<std::string>& capabilities);

}  // namespace docent::checks::sandbox
