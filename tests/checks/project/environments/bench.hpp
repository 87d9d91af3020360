// A repository and a cache, for tests of automatic environments.
#pragma once

#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "checks/project/environments/declaration.hpp"
#include "checks/system/workspace/workspace.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::checks::environments {

inline std::string project_needing(const Texts& dependencies, const std::string& more = "") {
    return fmt::format("[project]\nname = 'shapes'\ndependencies = {}\n{}", dependencies, more);
}

struct Bench {
    /// Compiling the probes takes longer than most cases.
    static const std::filesystem::path& shared_cache() {
        static const testing::TempDir cache;
        return cache.path();
    }

    Declaration declared(const testing::FileEdits& files, const Texts& paths = {}) const {
        const std::string commit = repository.commit(files);
        const Workspace workspace = testing::must(open_workspace({.base = commit, .head = commit}, host, {}));
        Documents documents(workspace.base, pythons, cache, {});
        return testing::must(read_declaration(documents, read_layout(documents, {}, paths), paths,
                                              {pythons, cache, {}}, host.packages == "conda-forge"));
    }

    /// What `code` prints in a sandbox.
    std::string output_of(const std::filesystem::path& python, const std::string& code) const {
        Host with = host;
        with.python = python;
        const Interpreter found = testing::must(find_pythons(with)).project;
        const auto ran =
            testing::must(sandbox::run({.argv = {found.executable, "-Ic", code}, .mounts = found.mounts}));
        return ran.out + ran.err;
    }

    testing::TempDir home;
    testing::GitRepository repository;
    Host host{.repository = repository.path(), .cache_dir = shared_cache(), .packages = home / "wheels"};
    Cache cache = Cache(host).shared();
    Pythons pythons = testing::must(find_pythons(host));
};

}  // namespace docent::checks::environments
