#include "checks/system/sandbox/identity.hpp"

#include <string>
#include <system_error>

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "checks/system/disk/descriptor.hpp"
#include "checks/system/disk/files.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

constexpr uid_t kNobody = 65534;
/// Shortcuts are mounted over this folder, in a mount namespace that only the child has. Every system has
/// it, and bubblewrap does not need it. A source below it is reached from the folder that was covered.
constexpr const char* kShortcuts = "/sys";

void give_to_nobody(const fs::path& path) {
    if (::lchown(path.c_str(), kNobody, kNobody) != 0) disk::throw_errno(path.native());
}

}  // namespace

Identity::Identity() : root_(::geteuid() == 0) {}

fs::path Identity::reach(const fs::path& source) {
    struct stat status{};
    if (::stat(source.c_str(), &status) != 0) disk::throw_errno(source.native());
    if (!root_) return fs::absolute(source);
    if (status.st_uid != kNobody && (status.st_mode & S_IROTH) == 0) {
        throw fs::filesystem_error("the user nobody may not read it", source,
                                   std::make_error_code(std::errc::permission_denied));
    }
    const fs::path place = fs::path(kShortcuts) / std::to_string(shortcuts_.size());
    const fs::path whole = fs::absolute(source);
    shortcuts_.push_back(
        {.source = disk::is_within(whole, kShortcuts) ? whole.lexically_relative(kShortcuts) : whole,
         .place = place,
         .folder = S_ISDIR(status.st_mode)});
    return place;
}

void Identity::hand_over(const fs::path& folder) const {
    if (!root_) return;
    give_to_nobody(folder);
    if (!fs::is_directory(folder)) return;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) give_to_nobody(entry.path());
}

const char* Identity::assume() const {
    if (!root_) return nullptr;
    if (::unshare(CLONE_NEWNS) != 0) return "unshare as root";
    if (::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) return "mount as root";
    if (::chdir(kShortcuts) != 0) return "mount as root";
    if (::mount("tmpfs", kShortcuts, "tmpfs", MS_NOSUID, "mode=0755") != 0) return "mount as root";
    for (const auto& [source, place, folder] : shortcuts_) {
        const int made = folder ? ::mkdir(place.c_str(), 0755) : ::mknod(place.c_str(), S_IFREG | 0644, 0);
        if (made != 0 || ::mount(source.c_str(), place.c_str(), nullptr, MS_BIND | MS_REC, nullptr) != 0) {
            return "bind";
        }
    }
    // libc's wrappers would try to tell threads that the fork left behind.
    const bool changed = ::syscall(SYS_setgroups, 0, nullptr) == 0 &&
                         ::syscall(SYS_setresgid, kNobody, kNobody, kNobody) == 0 &&
                         ::syscall(SYS_setresuid, kNobody, kNobody, kNobody) == 0;
    return changed && ::chdir("/") == 0 ? nullptr : "setuid as root";
}

}  // namespace docent::checks::sandbox
