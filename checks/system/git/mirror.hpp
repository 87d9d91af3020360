// Keeps a bare copy of a remote repository, with the pull requests that were asked for.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "checks/model/message.hpp"
#include "checks/system/disk/descriptor.hpp"

namespace docent::checks::git {

struct PullSource {
    std::string url;    ///< http, https or file. Redirects are not followed.
    std::string token;  ///< Reaches git through its environment alone. May be empty.
    int number = 0;
    std::string base_branch;
    std::string head_branch;  ///< If set, the head is its tip and not the pull request's: a merge queue's.
};

struct FetchedPull {
    std::string base;  ///< The commit at the tip of the base branch.
    std::string head;  ///< Compare it with the one expected: there may have been another push.
    /// While a copy of this lives, the mirror is not pruned.
    std::shared_ptr<const disk::Descriptor> lease;
};

/// Creates the mirror if need be. Fetches of one mirror take turns, and clear what a killed one left.
/// The failure is Passing for the network, the server, a refused token (key `git.fetch-unauthorised`) or a
/// pull request's ref that is not there yet, and User for a repository or branch that is gone.
[[nodiscard]] Result<FetchedPull> fetch_pull(const std::filesystem::path& mirror, const PullSource& source,
                                             const std::stop_token& stop = {});

/// Lets git merge the packs that fetches left, if there are enough. It can take long, so no fetch does it.
/// Does nothing while a fetch has its turn, and leaves it to the next call.
[[nodiscard]] Result<void> tidy_mirror(const std::filesystem::path& mirror, const std::stop_token& stop = {});

/// Removes a mirror unless it is in use, and says whether it is gone.
bool remove_mirror(const std::filesystem::path& mirror);

}  // namespace docent::checks::git
