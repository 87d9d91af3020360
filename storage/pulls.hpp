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

/// What a pull request's human reviewers decided.
enum class ReviewState { None, Approved, ChangesRequested };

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
/// `head` is the commit that the deciding review was about.
void save_verdict(Transaction& transaction, Thread pull, ReviewState verdict, std::string_view head);
[[nodiscard]] std::optional<Pull> find_pull(const Transaction& transaction, Thread thread);
/// The numbers of the open pull requests whose head is that commit.
[[nodiscard]] std::vector<int> open_pulls_at(const Transaction& transaction, Id repository_id,
                                             std::string_view head);

}  // namespace docent::storage
