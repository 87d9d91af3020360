#include "service/campaign/handlers/period_store.hpp"

#include <algorithm>

#include "service/campaign/handlers/task_store.hpp"
#include "service/campaign/reports/periods.hpp"
#include "storage/campaign_reports.hpp"

namespace docent::campaign {

void PeriodStore::change(storage::Transaction& transaction, const std::function<void(Periods&)>& edit) const {
    const auto before = storage::periods_of(transaction, repository_id);
    auto periods = before;
    edit(periods);
    for (auto& period : periods) period.deadline = deadline_of(period.days, timezone);
    match_reports(periods, storage::report_pulls_of(transaction, repository_id));
    for (const auto& period : periods) {
        const auto was = std::ranges::find(before, period.id, &storage::Period::id);
        if (was != before.end() && *was == period) continue;
        const auto id = storage::save_period(transaction, repository_id, period);
        if (was == before.end() || roster_lines(*was) != roster_lines(period)) request_write(transaction, id);
    }
}

void PeriodStore::request_write(storage::Transaction& transaction, storage::Id period) const {
    storage::enqueue(transaction, {.kind = kRosterJob,
                                   .thread = {.repository_id = repository_id},
                                   .key = std::to_string(period),
                                   .delay = gathering_time(services)});
}

std::vector<storage::RosterEntry> last_roster(const Periods& periods, storage::Days days) {
    const auto last = std::ranges::find_if(periods, [&](const storage::Period& period) {
        return period.days.first < days.first && !period.roster.empty();
    });
    return last == periods.end() ? std::vector<storage::RosterEntry>() : carried_over(*last);
}

}  // namespace docent::campaign
