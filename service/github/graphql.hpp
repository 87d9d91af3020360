// What only GitHub's GraphQL API can do. `repository` is "owner/name".
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/github/client.hpp"

namespace docent::github {

/// The status of the error for a branch that is not at the commit that was expected.
inline constexpr int kBranchMoved = 409;

struct ReviewThread {
    std::string node_id;
    std::int64_t first_comment = 0;
    bool resolved = false;
};

[[nodiscard]] Result<std::vector<ReviewThread>> list_review_threads(const Client& client,
                                                                    std::string_view repository, int number);

/// Gives each thread its `resolved`, all in one request. Needs `contents: write`.
[[nodiscard]] Result<void> set_resolved(const Client& client, const std::vector<ReviewThread>& threads);

/// `content` is "+1" or "confused". The REST API has no reactions to a review.
[[nodiscard]] Result<void> react_to_review(const Client& client, std::string_view node_id,
                                           std::string_view content);

/// Whether the App has. Only the pull request's last hundred reviews are looked at.
[[nodiscard]] Result<bool> has_reacted_to_review(const Client& client, std::string_view repository,
                                                 int number, std::string_view node_id);

struct Commit {
    std::string id;
    std::string tree;
    std::string first_parent;
};

/// A pull request's last hundred.
[[nodiscard]] Result<std::vector<Commit>> list_last_commits(const Client& client, std::string_view repository,
                                                            int number);

struct NewCommit {
    std::string repository;
    std::string branch;
    std::string parent;  ///< Unless the branch is here, nothing happens.
    std::string headline;
    std::string body;
    std::map<std::string, std::string> files;  ///< Their whole content in Base64, by path.
};

/// Returns the commit, which GitHub signs as the App's. Needs `contents: write`.
[[nodiscard]] Result<std::string> commit_on_branch(const Client& client, const NewCommit& commit);

}  // namespace docent::github
