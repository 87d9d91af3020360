// /report remind
#include "service/campaign/handlers/reminders.hpp"
#include "service/campaign/reports/periods.hpp"
#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> report_remind(const Invocation& invocation) {
    return on_period(invocation, [&](storage::Transaction& /*transaction*/, const storage::Period& period) {
        if (campaign::missing_logins(period).empty())
            return answer("commands.report.nobody-missing", {{"days", campaign::spelt(period.days)}});
        return Reply{.messages = {campaign::report_reminder(period, *invocation.configuration.reports)},
                     .addressed = false};
    });
}

}  // namespace docent::commands
