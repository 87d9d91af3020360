// Bounds the memory of all a sandbox's processes together.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::sandbox {

/// The cgroup below which docent makes one for each sandbox.
struct CgroupParent {
    std::filesystem::path folder;
    int version = 2;
    bool divided = false;  ///< Already, by the docent that started this one.
};

/// The memory cgroup that `membership`, the text of /proc/self/cgroup, names below `mounted_at`.
[[nodiscard]] std::optional<CgroupParent> find_cgroup(std::string_view membership,
                                                      const std::filesystem::path& mounted_at);

class Cgroup {
public:
    /// Null where docent may not make one. It lies below docent's own, whose limits thus still hold.
    [[nodiscard]] static std::unique_ptr<Cgroup> create(std::uint64_t memory_bytes);

    /// Throws std::system_error.
    Cgroup(const CgroupParent& parent, std::uint64_t memory_bytes);
    Cgroup(const Cgroup&) = delete;
    Cgroup& operator=(const Cgroup&) = delete;
    ~Cgroup();

    /// Moves the calling process in. Safe between fork and exec.
    [[nodiscard]] bool enter() const;
    [[nodiscard]] bool ran_out_of_memory() const;

private:
    int version_;
    std::filesystem::path folder_;
    disk::Descriptor in_use_;
    disk::Descriptor entrance_;
};

}  // namespace docent::checks::sandbox
