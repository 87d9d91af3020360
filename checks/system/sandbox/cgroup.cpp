#include "checks/system/sandbox/cgroup.hpp"

#include <chrono>
#include <string>
#include <system_error>
#include <thread>

#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <re2/re2.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "checks/system/disk/files.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kJobPrefix = "docent-job-";
constexpr std::string_view kOwnLeaf = "docent-self";
/// A killed sandbox's processes take a moment to leave. This many milliseconds are enough.
constexpr int kRemovalAttempts = 2000;

disk::Descriptor open_control(const fs::path& file) {
    return {::open(file.c_str(), O_WRONLY | O_CLOEXEC), file.native()};
}

void set(const fs::path& file, std::string_view value) {
    open_control(file).write(value);
}

/// Version 2 limits only the children of a cgroup that has no process itself, so docent steps down into
/// a leaf. It does so only if it is alone, as it is in a unit with Delegate=yes.
bool divide(const fs::path& folder) {
    if (disk::read_file(folder / "cgroup.procs") != std::to_string(::getpid()) + "\n") return false;
    if (!disk::read_file(folder / "cgroup.controllers").value_or("").contains("memory")) return false;
    fs::create_directory(folder / kOwnLeaf);
    set(folder / kOwnLeaf / "cgroup.procs", "0");
    set(folder / "cgroup.subtree_control", "+memory");
    return true;
}

/// A docent that was killed leaves empty cgroups, which nobody holds a lock on.
void remove_abandoned(const fs::path& parent) {
    const disk::Descriptor none_being_made = disk::lock(parent, disk::Lock::Exclusive);
    for (const fs::path& child : disk::children(parent)) {
        if (!child.filename().native().starts_with(kJobPrefix)) continue;
        std::ignore = disk::guarded([&]() -> Result<void> {
            if (disk::try_lock(child, disk::Lock::Exclusive)) ::rmdir(child.c_str());
            return {};
        });
    }
}

std::optional<CgroupParent> claim_parent() {
    auto parent = find_cgroup(disk::read_file("/proc/self/cgroup").value_or(""), "/sys/fs/cgroup");
    if (!parent || ::access(parent->folder.c_str(), W_OK) != 0) return std::nullopt;
    try {
        if (parent->version == 2 && !parent->divided && !divide(parent->folder)) return std::nullopt;
        remove_abandoned(parent->folder);
        return parent;
    } catch (const std::system_error& error) {
        spdlog::debug("no cgroup for sandboxes: {}", error.what());
        return std::nullopt;
    }
}

}  // namespace

std::optional<CgroupParent> find_cgroup(std::string_view membership, const fs::path& mounted_at) {
    static const RE2 kVersion1(R"(\d+:memory:/(.*))");
    static const RE2 kVersion2("0::/(.*)");
    std::optional<CgroupParent> found;
    for (const std::string_view line : absl::StrSplit(membership, '\n')) {
        std::string path;
        if (RE2::FullMatch(line, kVersion1, &path)) return CgroupParent{mounted_at / "memory" / path, 1};
        if (RE2::FullMatch(line, kVersion2, &path)) found = CgroupParent{mounted_at / path, 2};
    }
    if (found && found->folder.filename() == kOwnLeaf) {
        return CgroupParent{.folder = found->folder.parent_path(), .divided = true};
    }
    return found;
}

std::unique_ptr<Cgroup> Cgroup::create(std::uint64_t memory_bytes) {
    static const std::optional<CgroupParent> parent = claim_parent();
    if (!parent || ::access(parent->folder.c_str(), W_OK) != 0) return nullptr;
    try {
        return std::make_unique<Cgroup>(*parent, memory_bytes);
    } catch (const std::system_error& error) {
        spdlog::warn("limiting memory for each process, since no cgroup could be made: {}", error.what());
        return nullptr;
    }
}

Cgroup::Cgroup(const CgroupParent& parent, std::uint64_t memory_bytes) : version_(parent.version) {
    const disk::Descriptor being_made = disk::lock(parent.folder, disk::Lock::Shared);
    folder_ = disk::make_unique_folder(parent.folder / kJobPrefix);
    in_use_ = disk::lock(folder_, disk::Lock::Shared);

    const std::string limit = std::to_string(memory_bytes);
    set(folder_ / (version_ == 1 ? "memory.limit_in_bytes" : "memory.max"), limit);
    const fs::path swap = folder_ / (version_ == 1 ? "memory.memsw.limit_in_bytes" : "memory.swap.max");
    if (fs::exists(swap)) set(swap, version_ == 1 ? limit : "0");
    // Moving a lone thread, which only version 1 can, spares the kernel a lock that takes milliseconds.
    entrance_ = open_control(folder_ / (version_ == 1 ? "tasks" : "cgroup.procs"));
}

Cgroup::~Cgroup() {
    for (int attempt = 0; attempt < kRemovalAttempts; ++attempt) {
        if (::rmdir(folder_.c_str()) == 0 || errno != EBUSY) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

bool Cgroup::enter() const {
    return ::write(entrance_.get(), "0", 1) == 1;
}

bool Cgroup::ran_out_of_memory() const {
    static const RE2 kKilled(R"((?m)^oom_kill [1-9])");
    const auto events = disk::read_file(folder_ / (version_ == 1 ? "memory.oom_control" : "memory.events"));
    return events && RE2::PartialMatch(*events, kKilled);
}

}  // namespace docent::checks::sandbox
