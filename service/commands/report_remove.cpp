// /report remove @user
#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> report_remove(const Invocation& invocation) {
    return on_roster(invocation, [](storage::Period& period, const storage::Person& person) {
        return std::erase_if(period.roster,
                             [&](const storage::RosterEntry& entry) { return entry.person == person; }) > 0;
    });
}

}  // namespace docent::commands
