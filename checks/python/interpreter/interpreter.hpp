// The two Pythons of a review, and how to run docent's probes under them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checks/model/request.hpp"
#include "checks/system/sandbox/sandbox.hpp"

namespace docent::checks {

struct Interpreter {
    std::filesystem::path executable;  ///< The same path inside a sandbox.
    int major = 3;
    int minor = 0;
    std::vector<std::filesystem::path> site_packages;
    std::vector<sandbox::Mount> mounts;  ///< All it needs to run.
    std::string fingerprint;             ///< Changes when a package is added, removed or upgraded.
};

struct Pythons {
    Interpreter own;      ///< docent's, with mypy. Its `ruff` is beside the executable.
    Interpreter project;  ///< The one with the project's dependencies. May be the same.
    /// The package `probe` (checks/python/interpreter/probe), and docent's xdoctest for a project that has
    /// none.
    std::vector<sandbox::Mount> probe_mounts;
    std::string tools_fingerprint;  ///< Of the probes and of docent's own environment.
};

[[nodiscard]] Result<Pythons> find_pythons(const Host& host);

/// Calls `main()` of `probe.MODULE` under `python -I`, with none of the repository on its path.
/// checks/tools/mypy/check.py is the module "tools.mypy.check".
/// The caller adds input, limits and the repository's mounts.
[[nodiscard]] sandbox::Job probe_job(const Pythons& pythons, const Interpreter& python,
                                     std::string_view module);

}  // namespace docent::checks
