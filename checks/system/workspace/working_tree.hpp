// Reads what a checkout holds that a commit does not.
#pragma once

#include <string>
#include <vector>

#include "checks/system/git/repository.hpp"
#include "checks/system/workspace/checkout.hpp"

namespace docent::checks {

/// How the head differs from the base.
struct TreeDelta {
    TreeEdit edit;
    std::vector<git::Difference> differences;  ///< With renames found.
    std::string id;                            ///< Of the head's contents.
};

/// `base` shows `tree`. Takes in untracked files that are not ignored. Throws std::system_error.
[[nodiscard]] Result<TreeDelta> read_working_tree(const git::Repository& repository, const std::string& tree,
                                                  const Snapshot& base);

}  // namespace docent::checks
