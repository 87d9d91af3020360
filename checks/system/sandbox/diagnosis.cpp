#include "checks/system/sandbox/diagnosis.hpp"

#include <re2/re2.h>

#include "checks/system/disk/files.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

const char* cause(const std::string& complaint, const fs::path& system) {
    const auto setting = [&](const char* name) { return disk::read_file(system / "proc/sys" / name); };
    static const RE2 kAboutNamespaces(
        "namespace|[ug]id map|RTM_NEW|make / slave|pivot_root|mount (proc|tmpfs)");

    if (complaint.contains("nobody may not read")) return "sandbox.unreadable";
    if (complaint.contains(" as root: ")) return "sandbox.powerless-root";
    if (complaint.contains("execvp /usr/bin/prlimit")) return "sandbox.no-prlimit";
    if (!RE2::PartialMatch(complaint, kAboutNamespaces)) return "sandbox.failed";
    if (setting("user/max_user_namespaces") == "0\n" ||
        setting("kernel/unprivileged_userns_clone") == "0\n") {
        return "sandbox.namespaces-off";
    }
    if (fs::exists(system / ".dockerenv") || fs::exists(system / "run/.containerenv")) {
        return "sandbox.container";
    }
    if (setting("kernel/apparmor_restrict_unprivileged_userns") == "1\n") return "sandbox.apparmor";
    return "sandbox.namespaces-refused";
}

}  // namespace

Failure diagnose(const std::string& complaint, const fs::path& system) {
    return fail(Failure::Kind::Ours, cause(complaint, system), {{"detail", complaint}}).error();
}

}  // namespace docent::checks::sandbox
