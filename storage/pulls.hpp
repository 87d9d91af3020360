// Pull requests, as GitHub last described them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/people.hpp"
#include "storage/queue.hpp"

namespace docent::storage {

enum class PullState { Open, Closed, Merged };

enum class ReviewState { None, Approved, ChangesRequested };

/// What the maintainers who reviewed a pull request decided.
struct Decision {
    ReviewState verdict = ReviewState::None;
    std::string head;  ///< The commit that the deciding review was about.
    Time at;
};

struct Pull {
    Thread thread;
    std::string title;
    Person author;
    PullState state = PullState::Open;
    bool draft = false;
    std::string head;
    Time created_at;
    Time updated_at;
    std::optional<Time> closed_at;
};

/// Saves its author too.
void save_pull(Transaction& transaction, const Pull& pull);
/// The same for one that was only found in GitHub's list. False if it has not changed since it was saved.
bool save_listed_pull(Transaction& transaction, const Pull& pull);
/// Whether an event or a command has concerned it. docent says nothing on one that it only found in a list.
[[nodiscard]] bool is_followed(const Transaction& transaction, Thread pull);
void save_verdict(Transaction& transaction, Thread pull, const Decision& decision);
[[nodiscard]] bool has_verdict(const Transaction& transaction, Thread pull);
[[nodiscard]] std::optional<Pull> find_pull(const Transaction& transaction, Thread thread);
/// The numbers of the open pull requests whose head is that commit.
[[nodiscard]] std::vector<int> open_pulls_at(const Transaction& transaction, Id repository_id,
                                             std::string_view head);

/// The kind of the jobs that read GitHub's list of a repository's pull requests. The key is their state.
inline constexpr const char* kPullListJob = "list-pulls";

/// For those that are older than the installation. Every event goes first.
void request_pull_lists(Transaction& transaction, Id repository_id, Repeat repeat);

}  // namespace docent::storage
