#include "service/campaign/handlers/task_store.hpp"

#include <algorithm>
#include <set>

#include "storage/campaign_tasks.hpp"
#include "storage/pulls.hpp"

namespace docent::campaign {

void request_pull_status(storage::Transaction& transaction, storage::Thread pull) {
    storage::enqueue(transaction, {.queue = storage::Queue::Event, .kind = kPullStatusJob, .thread = pull});
}

storage::Duration gathering_time(const worker::Services& services) {
    return 2 * services.settings.write_interval;
}

Ledger TaskStore::load(const storage::Transaction& transaction) const {
    Ledger ledger(campaign, storage::tasks_of(transaction, repository_id, campaign));
    ledger.act_as({}, transaction.now());
    return ledger;
}

void TaskStore::save(storage::Transaction& transaction, const Ledger& ledger) const {
    for (const auto* task : ledger.changed()) storage::save_task(transaction, repository_id, *task);
    std::set<std::string> moved;
    for (const auto& change : ledger.changes()) {
        storage::record_change(transaction, repository_id, change);
        moved.insert(change.task);
    }
    if (moved.empty()) return;
    for (const auto& pull : storage::campaign_pulls_of(transaction, repository_id, campaign)) {
        const storage::Thread thread{.repository_id = repository_id, .number = pull.number};
        const bool concerned =
            storage::is_open(pull.state) &&
            std::ranges::any_of(pull.tasks, [&](const std::string& id) { return moved.contains(id); });
        // One that has had no event since docent was installed is not spoken to.
        if (concerned && storage::is_followed(transaction, thread)) request_pull_status(transaction, thread);
    }
}

void TaskStore::request_write(storage::Transaction& transaction) const {
    storage::enqueue(transaction, {.kind = kBoardJob,
                                   .thread = {.repository_id = repository_id},
                                   .key = campaign,
                                   .delay = gathering_time(services)});
}

void TaskStore::change(storage::Transaction& transaction, const Person& actor, Time at,
                       const std::function<void(Ledger&)>& edit) const {
    auto ledger = load(transaction);
    ledger.act_as(actor, at);
    edit(ledger);
    save(transaction, ledger);
    if (!ledger.changes().empty()) request_write(transaction);
}

}  // namespace docent::campaign
