// Runs the orders of one comment, and answers them.
#pragma once

#include <vector>

#include "service/commands/orders.hpp"
#include "service/worker/context.hpp"

namespace docent::commands {

/// Runs what `comment` has beyond the `earlier` keys. The changes, one reaction, at most one reply and the
/// record that it was obeyed commit together. See held.hpp and restored.hpp for when it does less.
[[nodiscard]] worker::Outcome obey(worker::Context& context, const webhooks::Issue& issue,
                                   const webhooks::Comment& comment, const std::vector<std::string>& earlier);

/// A review's body, or a comment on a line.
struct ReviewPost {
    webhooks::Comment text;
    std::string key;          ///< "review:ID" or "line:ID", since GitHub numbers each kind apart.
    storage::Id thread = 0;   ///< For a comment, the first one of its thread.
    std::string review_node;  ///< For a review, its name in the GraphQL API.
};

/// The same. A comment is answered in its thread, and a review in the conversation.
[[nodiscard]] worker::Outcome obey(worker::Context& context, const webhooks::Issue& pull,
                                   const ReviewPost& post, const std::vector<std::string>& earlier);

/// Whether they were told that they give too many commands. Until that wears off, theirs cost no call.
[[nodiscard]] bool is_silenced(worker::Context& context, const webhooks::User& user);

}  // namespace docent::commands
