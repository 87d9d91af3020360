#include "service/review/resolving.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "service/github/graphql.hpp"
#include "storage/findings.hpp"
#include "webhooks/fields.hpp"

namespace docent::review {
namespace {

bool is_settled(const storage::FindingRecord& record) {
    return record.status == storage::FindingStatus::Fixed || record.dismissal;
}

std::vector<storage::FindingRecord> threads_due(const storage::Transaction& transaction,
                                                storage::Thread pull) {
    auto records = storage::findings_of(transaction, pull);
    std::erase_if(records, [](const storage::FindingRecord& record) {
        return record.comment_id == 0 || record.resolved == is_settled(record);
    });
    return records;
}

}  // namespace

github::Result<bool> may_write_contents(worker::Context& context) {
    return context.services.github.as_app(context.stop)
        .get(context.api_path("/installation"))
        .transform([](const nlohmann::json& installation) {
            return webhooks::text_field(webhooks::field(installation, "permissions"), "contents") == "write";
        });
}

void request_resolving(storage::Transaction& transaction, storage::Thread pull) {
    if (threads_due(transaction, pull).empty()) return;
    storage::enqueue(
        transaction,
        {.kind = std::string(kResolveJob), .thread = pull, .priority = storage::Priority::Background});
}

worker::Outcome resolve_threads(worker::Context& context, const storage::Job& job) {
    const auto allowed = may_write_contents(context);
    if (!allowed) return std::unexpected(allowed.error());
    if (!*allowed) return {};
    const auto threads =
        github::list_review_threads(context.client, context.repository.full_name, job.thread.number);
    if (!threads) return std::unexpected(threads.error());

    const auto due =
        context.database.read([&](const auto& transaction) { return threads_due(transaction, job.thread); });
    std::vector<github::ReviewThread> changes;
    for (const storage::FindingRecord& record : due) {
        const auto thread =
            std::ranges::find(*threads, record.comment_id, &github::ReviewThread::first_comment);
        if (thread != threads->end() && thread->resolved != is_settled(record))
            changes.push_back({.node_id = thread->node_id, .resolved = is_settled(record)});
    }
    return github::set_resolved(context.client, changes).transform([&] {
        context.database.write([&](storage::Transaction& transaction) {
            for (const storage::FindingRecord& record : due)
                storage::set_resolved(transaction, job.thread, record.id, is_settled(record));
            // A finding may have changed back meanwhile, when its thread did not yet look due.
            request_resolving(transaction, job.thread);
        });
    });
}

}  // namespace docent::review
