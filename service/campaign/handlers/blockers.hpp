// Tells a pull request's author when the one it waits for is merged or closed.
#pragma once

#include "service/messages/messages.hpp"
#include "service/worker/features.hpp"

namespace docent::campaign {

/// Each waiting pull request that is still open is told once. Nothing happens while `blocker` is open.
void tell_blocked_pulls(storage::Transaction& transaction, storage::Id repository_id,
                        const webhooks::PullRequest& blocker, const messages::Languages& languages);

[[nodiscard]] worker::Outcome follow_blocker(worker::Context& context, const worker::PullUpdate& update);

}  // namespace docent::campaign
