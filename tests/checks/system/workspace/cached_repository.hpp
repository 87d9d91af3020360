// A repository with a cache, and ways to look at the workspaces opened on it.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "checks/system/workspace/workspace.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {

using Names = std::vector<std::string>;

struct CachedRepository : GitRepository {
    TempDir cache;

    [[nodiscard]] checks::Host host() const { return {.repository = path(), .cache_dir = cache.path()}; }
    /// From another `repository`, if one is given.
    [[nodiscard]] checks::Result<checks::Workspace> try_open(
        const checks::Request& request, const std::filesystem::path& repository = {}) const {
        return checks::open_workspace(
            request, {.repository = repository.empty() ? path() : repository, .cache_dir = cache.path()}, {});
    }
    [[nodiscard]] checks::Workspace open(std::string base, std::optional<std::string> head = {}) const {
        return must(try_open({.base = std::move(base), .head = std::move(head)}));
    }
};

/// Each change as `OLD>NEW`, with `!` after one that is no regular file.
inline std::string changes_of(const checks::Workspace& workspace) {
    Names all;
    for (const auto& change : workspace.changes) {
        all.push_back(fmt::format("{}>{}{}", change.base_path, change.path, change.regular ? "" : "!"));
    }
    std::ranges::sort(all);
    return fmt::format("{}", fmt::join(all, " "));
}

/// What a shell script prints at the top of the snapshot, in a sandbox.
inline std::string shell_in(const checks::Snapshot& snapshot, const std::string& script) {
    const auto outcome = must(checks::sandbox::run(
        {.argv = {"sh", "-c", script}, .mounts = snapshot.mounts(), .directory = checks::kRepositoryMount}));
    return outcome.out + outcome.err;
}

}  // namespace docent::testing
