// Lays out the two versions that a request compares.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/hunk.hpp"
#include "checks/model/request.hpp"
#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks {

struct PathChange {
    std::string base_path;  ///< Empty if the file was added.
    std::string path;       ///< Empty if it was deleted.
    bool regular = true;    ///< False for a link or a submodule.
};

struct Workspace {
    std::string base_commit;  ///< The merge base. In an audit, the commit under the head.
    std::string head_commit;  ///< Empty for the working tree.
    Snapshot base;
    Snapshot head;
    std::vector<PathChange> changes;  ///< In an audit, every file, as added.
};

/// The base is a cached checkout, and the head only what differs from it.
[[nodiscard]] Result<Workspace> open_workspace(const Request& request, const Host& host,
                                               const std::stop_token& stop);

[[nodiscard]] Result<std::vector<Hunk>> diff_lines(std::string_view base, std::string_view head);

}  // namespace docent::checks
