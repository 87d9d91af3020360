#include "checks/system/sandbox/bubblewrap.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "checks/system/process/tools.hpp"
#include "checks/system/sandbox/layers.hpp"
#include "checks/system/sandbox/seccomp.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

/// Programs, libraries and their data. The rest of /usr and /etc may hold an operator's own files.
constexpr std::array kSystemPaths{
    "/usr/bin", "/usr/lib", "/usr/lib64",        "/usr/libexec", "/usr/share",       "/usr/local/lib",
    "/bin",     "/lib",     "/etc/alternatives", "/lib64",       "/etc/ld.so.cache", "/etc/fonts"};

/// Where a driver's library looks for its hardware.
constexpr std::array kHardwarePaths{"/sys/bus", "/sys/class", "/sys/devices", "/sys/module"};

/// Stand-ins for the files that libc consults about users and hosts.
constexpr std::array<std::pair<const char*, const char*>, 3> kSystemFiles{{
    {"/etc/passwd", "nobody:x:65534:65534:nobody:/tmp:/bin/sh\n"},
    {"/etc/group", "nogroup:x:65534:\n"},
    {"/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n"},
}};

}  // namespace

bool is_system_path(const fs::path& path) {
    return std::ranges::any_of(kSystemPaths, [&](const char* shown) { return disk::is_within(path, shown); });
}

Bubblewrap::Bubblewrap(const Job& job, Layering layering) : cgroup_(Cgroup::create(job.limits.memory_bytes)) {
    add({identity_.reach(process::tools_dir()) / "bin/bwrap"});
    isolate();
    show_system(job.limits);
    show_devices(job.devices);
    for (const Mount& mount : job.mounts) show(mount, layering);
    add({"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", job.directory});
    set_environment(job);
    limit(job);
    command_.argv.insert(command_.argv.end(), job.argv.begin(), job.argv.end());
    command_.input = job.input;
    command_.prepare = [this] { return cgroup_ && !cgroup_->enter() ? "cgroup" : identity_.assume(); };
}

bool Bubblewrap::started(const process::Outcome& outcome) const {
    if (outcome.end != process::Outcome::End::Exited || outcome.exit_code == 0) return true;
    // Bubblewrap reports an exit code only for a program that it ran.
    std::array<char, 4096> status{};
    if (::pread(status_, status.data(), status.size() - 1, 0) < 0) disk::throw_errno("sandbox status");
    return std::string_view(status.data()).contains("exit-code") && !outcome.err.starts_with("prlimit: ");
}

void Bubblewrap::add(std::initializer_list<std::string> arguments) {
    command_.argv.insert(command_.argv.end(), arguments);
}

std::string Bubblewrap::pass(disk::Descriptor descriptor) {
    command_.descriptors.push_back(descriptor.get());
    descriptors_.push_back(std::move(descriptor));
    return std::to_string(STDERR_FILENO + descriptors_.size());
}

void Bubblewrap::isolate() {
    add({"--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--hostname", "sandbox"});
    add({"--cap-drop", "ALL", "--die-with-parent", "--seccomp",
         pass(process::sealed_file(seccomp_filter()))});
    disk::Descriptor status(::memfd_create("status", MFD_CLOEXEC), "memfd_create");
    status_ = status.get();
    add({"--json-status-fd", pass(std::move(status))});
}

void Bubblewrap::show_system(const Limits& limits) {
    for (const char* path : kSystemPaths) {
        if (fs::is_symlink(path) && is_system_path(fs::weakly_canonical(path))) {
            add({"--symlink", fs::weakly_canonical(path), path});
        } else {
            add({"--ro-bind-try", path, path});
        }
    }
    for (const auto& [path, text] : kSystemFiles) add({"--file", pass(process::sealed_file(text)), path});
    add({"--proc", "/proc", "--dev", "/dev"});
    const std::string size = std::to_string(limits.disk_bytes);
    add({"--size", size, "--tmpfs", "/tmp", "--size", size, "--tmpfs", "/dev/shm"});
}

void Bubblewrap::show_devices(const std::vector<fs::path>& devices) {
    if (devices.empty()) return;
    for (const fs::path& device : devices)
        add({"--dev-bind", identity_.reach(device), "/dev" / device.filename()});
    for (const char* path : kHardwarePaths) {
        if (fs::exists(path)) add({"--ro-bind", identity_.reach(path), path});
    }
}

void Bubblewrap::show(const Mount& mount, Layering layering) {
    if (mount.link) {
        add({"--symlink", mount.source, mount.target});
    } else if (!mount.layers.empty()) {
        show_layers(mount, layering);
    } else {
        if (mount.writable) identity_.hand_over(mount.source);
        add({mount.writable ? "--bind" : "--ro-bind", identity_.reach(mount.source), mount.target});
    }
}

void Bubblewrap::show_layers(const Mount& mount, Layering layering) {
    std::vector<fs::path> layers{mount.source};
    layers.insert(layers.end(), mount.layers.begin(), mount.layers.end());
    if (layering == Layering::Overlay && std::ranges::all_of(layers, is_mountable)) {
        for (const fs::path& layer : layers) add({"--overlay-src", identity_.reach(layer)});
        add({"--ro-overlay", mount.target});
        return;
    }
    copies_.emplace_back(disk::make_unique_folder(fs::temp_directory_path() / "docent-merged-"));
    const fs::path merged = copies_.back().path() / "files";
    disk::make_folders(merged);
    merge_layers(layers, merged);
    add({"--ro-bind", identity_.reach(merged), mount.target});
}

void Bubblewrap::set_environment(const Job& job) {
    auto environment = job.environment;
    environment.insert({{"HOME", "/tmp"}, {"LANG", "C.UTF-8"}, {"PATH", "/usr/bin:/bin"}});
    for (const auto& [name, value] : environment) add({"--setenv", name, value});
}

void Bubblewrap::limit(const Job& job) {
    const Limits& limits = job.limits;
    command_.timeout = limits.time;
    command_.output_bytes = limits.output_bytes;
    // Only when set inside does the limit on processes count this sandbox alone. One is bubblewrap's init.
    add({"--", "/usr/bin/prlimit", "--core=0", fmt::format("--nproc={}", limits.processes + 1),
         fmt::format("--fsize={}", limits.disk_bytes)});
    // CUDA reserves far more addresses than it ever uses.
    if (!cgroup_) add({fmt::format("--{}={}", job.devices.empty() ? "as" : "data", limits.memory_bytes)});
    add({"--"});
}

}  // namespace docent::checks::sandbox
