// /report excuse @user
#include <algorithm>

#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> report_excuse(const Invocation& invocation) {
    return on_roster(invocation, [](storage::Period& period, const storage::Person& person) {
        const auto entry = std::ranges::find(period.roster, person, &storage::RosterEntry::person);
        if (entry == period.roster.end()) return false;
        entry->excused = true;
        return true;
    });
}

}  // namespace docent::commands
