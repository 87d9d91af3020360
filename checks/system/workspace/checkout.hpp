// Lays a repository's trees out on the disk at a cost that follows what changed, not the repository's size.
#pragma once

#include <string>
#include <vector>

#include "checks/system/git/repository.hpp"
#include "checks/system/workspace/layer.hpp"

namespace docent::checks {

/// A version of the files, and what it should hold but the repository lacks.
struct TreeVersion {
    Snapshot::State state;
    std::vector<git::Entry> absent;

    [[nodiscard]] Snapshot snapshot() const { return Snapshot(std::make_shared<Snapshot::State>(state)); }
};

/// What makes one version of another.
struct TreeEdit {
    std::set<std::string> removed;
    std::vector<git::Entry> stored;                         ///< To be read from the repository.
    std::vector<std::pair<git::Entry, std::string>> given;  ///< With their bytes.

    [[nodiscard]] static TreeEdit from(const std::vector<git::Difference>& differences);
    [[nodiscard]] bool empty() const { return removed.empty() && stored.empty() && given.empty(); }
};

/// A full checkout from the cache, with a cached layer over it if it is of a tree near this one.
/// Both throw std::system_error.
[[nodiscard]] Result<TreeVersion> check_out(const git::Repository& repository, const Cache& cache,
                                            const std::string& tree);

/// `version` under a scratch layer.
[[nodiscard]] Result<TreeVersion> edited(const git::Repository& repository, TreeVersion version,
                                         const TreeEdit& edit, std::string id);

}  // namespace docent::checks
