#include "checks/python/interpreter/interpreter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "checks/model/digest.hpp"
#include "checks/python/interpreter/installation.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/process/tools.hpp"
#include "embedded/probe.hpp"
#include "embedded/tool_probes.hpp"

namespace docent::checks {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kProbeMount = "/docent";

/// The project's own xdoctest, if it has one, comes before the spare.
constexpr std::string_view kLauncher =
    "import sys; sys.path.insert(0, '{0}/probes'); sys.path.append('{0}/spare'); "
    "from probe.{1} import main; sys.exit(main())";

const std::string& probes_digest() {
    static const std::string value = [] {
        std::vector<std::string_view> parts;
        for (const auto& [name, text] : embedded::probe()) parts.insert(parts.end(), {name, text});
        for (const auto& [name, text] : embedded::tool_probes()) parts.insert(parts.end(), {name, text});
        return digest(parts);
    }();
    return value;
}

std::optional<fs::path> find_xdoctest(const Interpreter& python) {
    for (const fs::path& folder : python.site_packages) {
        if (fs::exists(folder / "xdoctest/__init__.py")) return folder / "xdoctest";
    }
    return std::nullopt;
}

void copy_sources(const fs::path& from, const fs::path& to) {
    for (const auto& entry : fs::recursive_directory_iterator(from)) {
        if (entry.path().extension() != ".py") continue;
        disk::write_file(to / entry.path().lexically_relative(from),
                         disk::read_file(entry.path()).value_or(""));
    }
}

/// A sandbox cannot keep the bytecode it makes, so it is made once, here. A probe that this Python cannot
/// compile is one that only the other runs.
Result<void> compile(const Interpreter& python, const fs::path& folder) {
    sandbox::Job job{.argv = {python.executable, "-I", "-S", "-m", "compileall", "-qq", "--invalidation-mode",
                              "unchecked-hash", std::string(kProbeMount)},
                     .mounts = python.mounts};
    job.mounts.push_back({.source = folder, .target = kProbeMount, .writable = true});
    return sandbox::run(job).transform([](const sandbox::Outcome&) {});
}

Result<fs::path> probe_folder(const Pythons& pythons, const Cache& cache) {
    const auto spare = find_xdoctest(pythons.project) ? std::nullopt : find_xdoctest(pythons.own);
    const std::string key =
        digest({pythons.tools_fingerprint, std::to_string(pythons.project.minor), spare ? "spare" : ""});
    return cache.folder("probes", key, [&](const fs::path& folder) {
        for (const auto& [name, text] : embedded::probe())
            disk::write_file(folder / "probes/probe" / name, text);
        for (const auto& [name, text] : embedded::tool_probes())
            disk::write_file(folder / "probes/probe/tools" / name, text);
        const bool same_bytecode = pythons.own.minor == pythons.project.minor;
        return (same_bytecode ? Result<void>{} : compile(pythons.own, folder)).and_then([&] {
            if (spare) copy_sources(*spare, folder / "spare/xdoctest");
            return compile(pythons.project, folder);
        });
    });
}

}  // namespace

Result<Pythons> find_pythons(const Host& host) {
    const Cache cache = Cache(host).shared();
    auto own = inspect_python(process::tool("python"), cache);
    if (!own) return std::unexpected(Failure{.kind = Failure::Kind::Ours, .message = own.error().message});
    auto project = host.python.empty() ? own : inspect_python(host.python, cache);
    if (!project) return std::unexpected(project.error());

    Pythons pythons{.own = std::move(*own), .project = std::move(*project)};
    pythons.tools_fingerprint = digest({probes_digest(), pythons.own.fingerprint});
    return disk::guarded([&] { return probe_folder(pythons, cache); }).transform([&](const fs::path& folder) {
        pythons.probe_mounts = {{.source = folder, .target = kProbeMount}};
        return std::move(pythons);
    });
}

sandbox::Job probe_job(const Pythons& pythons, const Interpreter& python, std::string_view module) {
    sandbox::Job job{.argv = {python.executable, "-I", "-c", fmt::format(kLauncher, kProbeMount, module)},
                     .mounts = python.mounts};
    job.mounts.insert(job.mounts.end(), pythons.probe_mounts.begin(), pythons.probe_mounts.end());
    job.environment["PATH"] = python.executable.parent_path().native() + ":/usr/bin:/bin";
    // Numerical libraries start a thread for each core, which on a large machine would pass the limits.
    for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"}) {
        job.environment[name] = "1";
    }
    return job;
}

}  // namespace docent::checks
