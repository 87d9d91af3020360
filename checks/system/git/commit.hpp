// Makes a commit in a mirror, on no branch, so that it can be checked before it exists anywhere else.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "checks/model/message.hpp"

namespace docent::checks::git {

struct NewContent {
    std::string path;
    std::string bytes;
    bool executable = false;
};

struct LocalCommit {
    std::string id;
    std::string tree;
    std::string patch;  ///< From its parent, for `git apply`.
};

[[nodiscard]] Result<LocalCommit> commit_files(const std::filesystem::path& mirror, const std::string& parent,
                                               const std::vector<NewContent>& files,
                                               const std::stop_token& stop = {});

}  // namespace docent::checks::git
