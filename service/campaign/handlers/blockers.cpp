#include "service/campaign/handlers/blockers.hpp"

#include <fmt/format.h>

#include "service/worker/outbox.hpp"
#include "storage/campaign_tasks.hpp"
#include "storage/pulls.hpp"

namespace docent::campaign {

void tell_blocked_pulls(storage::Transaction& transaction, storage::Id repository_id,
                        const webhooks::PullRequest& blocker, const messages::Languages& languages) {
    if (blocker.open) return;
    for (const int number :
         storage::blocked_by(transaction, {.repository_id = repository_id, .number = blocker.number})) {
        const auto waiting =
            storage::find_pull(transaction, {.repository_id = repository_id, .number = number});
        if (!waiting || waiting->state != storage::PullState::Open) continue;
        const checks::Message message{
            blocker.merged() ? "campaign.blocker-merged" : "campaign.blocker-closed",
            {{"author", waiting->author.login}, {"blocker", std::to_string(blocker.number)}}};
        worker::post_comment(transaction, {.thread = waiting->thread,
                                           .key = fmt::format("blocker:{}:{}", blocker.number,
                                                              blocker.merged() ? "merged" : "closed"),
                                           .body = messages::markdown(message, languages)});
    }
}

worker::Outcome follow_blocker(worker::Context& context, const worker::PullUpdate& update) {
    if (update.pull.open) return {};
    return context.configuration().transform([&](const worker::Configuration* configuration) {
        context.database.write([&](storage::Transaction& transaction) {
            tell_blocked_pulls(transaction, context.repository.id, update.pull, configuration->languages);
        });
    });
}

}  // namespace docent::campaign
