// /report open START~END
#include <algorithm>

#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/reports/periods.hpp"
#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> report_open(const Invocation& invocation) {
    const auto days = campaign::read_days(invocation.arguments);
    if (!days || days->last - days->first >= campaign::kLongestPeriod)
        return showing_usage(invocation.command);
    return [&invocation, days = *days](storage::Transaction& transaction) {
        Reply reply;
        period_store(invocation).change(transaction, [&](campaign::Periods& periods) {
            if (std::ranges::contains(periods, days, &storage::Period::days)) {
                reply = refusal("commands.report.exists", {{"days", campaign::spelt(days)}});
                return;
            }
            periods.push_back({.days = days, .roster = campaign::last_roster(periods, days)});
            reply = answer(
                "commands.report.opened",
                {{"days", campaign::spelt(days)}, {"count", std::to_string(periods.back().roster.size())}});
        });
        return reply;
    };
}

}  // namespace docent::commands
