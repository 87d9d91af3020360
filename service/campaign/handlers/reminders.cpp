#include "service/campaign/handlers/reminders.hpp"

#include <map>

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/reports/periods.hpp"
#include "service/campaign/tasks/claims.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "storage/campaign_reports.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::campaign {
namespace {

using storage::Transaction;

void for_each_repository(const worker::Services& services,
                         const std::function<void(Transaction&, const storage::Repository&,
                                                  const config::RepositoryConfig&)>& visit) {
    for (const auto& repository : services.database.read(storage::active_repositories)) {
        const auto config = services.database.read([&](const Transaction& transaction) {
            return worker::saved_configuration(transaction, repository.id);
        });
        if (!repository.workable() || (config.campaigns.empty() && !config.reports)) continue;
        services.database.write([&](Transaction& transaction) { visit(transaction, repository, config); });
    }
}

/// A paragraph for each person.
std::string told(const char* key, const std::vector<IdleClaim>& claims,
                 const messages::Languages& languages) {
    std::map<std::string, std::vector<std::string>> by_login;
    for (const auto& claim : claims) by_login[claim.person.login].push_back(claim.task);
    std::string text;
    for (const auto& [login, tasks] : by_login) {
        const auto day = storage::iso_day(std::chrono::floor<std::chrono::days>(claims.front().release_at));
        text += messages::markdown({key,
                                    {{"user", login},
                                     {"tasks", storage::as_lines(tasks)},
                                     {"again", "/claim " + absl::StrJoin(tasks, ", ")},
                                     {"day", day}}},
                                   languages) +
                "\n\n";
    }
    return text;
}

/// A sibling's board may have become private, or unreachable, since it was adopted.
bool may_speak_on(const Transaction& transaction, const storage::Repository& home, storage::Thread board) {
    if (board.repository_id == home.id) return true;
    const auto host = storage::find_repository(transaction, board.repository_id);
    return host && host->workable() && !host->is_private && !home.is_private;
}

}  // namespace

void sweep_idle_claims(const worker::Services& services) {
    for_each_repository(services, [&](Transaction& transaction, const auto& repository, const auto& config) {
        for (const config::Campaign& campaign : config.campaigns) {
            const auto board = storage::find_board(transaction, repository.id, campaign.id);
            if (campaign.claim_days == 0 || !board || !may_speak_on(transaction, repository, *board))
                continue;
            IdleClaims idle;
            TaskStore{services, repository.id, campaign.id}.change(
                transaction, {}, transaction.now(),
                [&](Ledger& ledger) { idle = expire_idle_claims(ledger, campaign); });
            const auto body = told("campaign.claim-idle", idle.reminded, config.languages) +
                              told("campaign.claim-expired", idle.released, config.languages);
            if (body.empty()) continue;
            worker::post_comment(transaction,
                                 {.thread = *board,
                                  .key = fmt::format("idle:{}", transaction.now().time_since_epoch().count()),
                                  .body = body,
                                  .since = transaction.now()});
        }
    });
}

void remind_of_reports(const worker::Services& services) {
    for_each_repository(services, [](Transaction& transaction, const auto& repository,
                                     const config::RepositoryConfig& config) {
        if (!config.reports) return;
        for (auto period : storage::periods_of(transaction, repository.id)) {
            const auto left = period.deadline - transaction.now();
            const bool due =
                left > storage::Duration(0) && left <= std::chrono::hours(config.reports->remind_hours);
            if (!due || period.reminded || period.issue == 0 || missing_logins(period).empty()) continue;
            period.reminded = true;
            storage::save_period(transaction, repository.id, period);
            worker::post_comment(
                transaction,
                {.thread = {.repository_id = repository.id, .number = period.issue},
                 .key = "reminder",
                 .body = messages::markdown(report_reminder(period, *config.reports), config.languages)});
        }
    });
}

checks::Message report_reminder(const storage::Period& period, const config::Reports& reports) {
    return {"reports.reminder",
            {{"users", storage::as_lines(missing_logins(period))},
             {"days", spelt(period.days)},
             {"last", storage::iso_day(period.days.last)},
             {"timezone", reports.timezone}}};
}

}  // namespace docent::campaign
