// Turns a job into a bubblewrap command.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "checks/system/disk/files.hpp"
#include "checks/system/process/process.hpp"
#include "checks/system/sandbox/cgroup.hpp"
#include "checks/system/sandbox/identity.hpp"
#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks::sandbox {

enum class Layering { Overlay, Copy };

/// Whether every sandbox sees this path without being given it.
[[nodiscard]] bool is_system_path(const std::filesystem::path& path);

/// Owns all that one run needs. Throws std::system_error.
class Bubblewrap {
public:
    Bubblewrap(const Job& job, Layering layering);
    Bubblewrap(const Bubblewrap&) = delete;
    Bubblewrap& operator=(const Bubblewrap&) = delete;

    [[nodiscard]] const process::Command& command() const { return command_; }
    /// After the run: whether bubblewrap got as far as the job's program.
    [[nodiscard]] bool started(const process::Outcome& outcome) const;
    [[nodiscard]] bool ran_out_of_memory() const { return cgroup_ && cgroup_->ran_out_of_memory(); }

private:
    void add(std::initializer_list<std::string> arguments);
    /// The number by which bubblewrap will know the descriptor.
    std::string pass(disk::Descriptor descriptor);
    void isolate();
    void show_system(const Limits& limits);
    void show_devices(const std::vector<std::filesystem::path>& devices);
    void show(const Mount& mount, Layering layering);
    void show_layers(const Mount& mount, Layering layering);
    void set_environment(const Job& job);
    void limit(const Job& job);

    process::Command command_;
    Identity identity_;
    std::vector<disk::OwnedFolder> copies_;
    std::unique_ptr<Cgroup> cgroup_;
    std::vector<disk::Descriptor> descriptors_;
    int status_ = -1;
};

}  // namespace docent::checks::sandbox
