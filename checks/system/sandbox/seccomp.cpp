#include "checks/system/sandbox/seccomp.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <system_error>
#include <vector>

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::sandbox {

namespace {

// clang-format off
/// Parts of the kernel that no example needs, and that namespaces do not divide or have often failed to.
constexpr std::array kRefused{
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "kcmp",
    "unshare", "setns", "mount", "umount2", "pivot_root", "chroot", "open_tree", "move_mount",
    "fsopen", "fsconfig", "fsmount", "fspick", "mount_setattr", "open_by_handle_at",
    "keyctl", "add_key", "request_key",
    "bpf", "perf_event_open", "userfaultfd", "io_uring_setup", "io_uring_enter", "io_uring_register",
    "init_module", "finit_module", "delete_module", "kexec_load", "kexec_file_load",
    "syslog", "acct", "quotactl", "swapon", "swapoff", "reboot", "modify_ldt"};
// clang-format on

/// These stay within the sandbox's own empty network. Others, such as vsock, would not.
constexpr std::array kSocketFamilies{AF_UNIX, AF_INET, AF_INET6, AF_NETLINK};

void check(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "seccomp");
}

class Filter {
public:
    void refuse(const char* call, int error, const std::vector<scmp_arg_cmp>& when = {}) {
        check(seccomp_rule_add_array(context_.get(), SCMP_ACT_ERRNO(error),
                                     seccomp_syscall_resolve_name(call), static_cast<unsigned>(when.size()),
                                     when.data()));
    }

    [[nodiscard]] std::string compiled() const {
        // Not seccomp_export_bpf_mem: in libseccomp 2.6.0 it copies as much as the buffer holds.
        const disk::Descriptor file(::memfd_create("seccomp", MFD_CLOEXEC), "memfd_create");
        check(seccomp_export_bpf(context_.get(), file.get()));
        std::string program(static_cast<std::size_t>(::lseek(file.get(), 0, SEEK_END)), '\0');
        if (::pread(file.get(), program.data(), program.size(), 0) != std::ssize(program))
            disk::throw_errno("seccomp");
        return program;
    }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ALLOW), seccomp_release};
};

std::string build_filter() {
    Filter filter;
    for (const char* call : kRefused) filter.refuse(call, EPERM);

    filter.refuse("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
    // A filter cannot see clone3's flags. Told that there is no such call, libc uses clone.
    filter.refuse("clone3", ENOSYS);
    filter.refuse("ioctl", EPERM, {{1, SCMP_CMP_MASKED_EQ, 0xFFFFFFFF, TIOCSTI}});

    constexpr scmp_datum_t kLastFamily = std::ranges::max(kSocketFamilies);
    filter.refuse("socket", EAFNOSUPPORT, {{0, SCMP_CMP_GT, kLastFamily, 0}});
    for (scmp_datum_t family = 0; family < kLastFamily; ++family) {
        if (std::ranges::contains(kSocketFamilies, static_cast<int>(family))) continue;
        filter.refuse("socket", EAFNOSUPPORT, {{0, SCMP_CMP_EQ, family, 0}});
    }
    return filter.compiled();
}

}  // namespace

const std::string& seccomp_filter() {
    static const std::string filter = build_filter();
    return filter;
}

}  // namespace docent::checks::sandbox
