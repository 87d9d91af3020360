// /report add @user
#include <algorithm>

#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"

namespace docent::commands {

github::Result<Action> report_add(const Invocation& invocation) {
    return on_roster(invocation, [](storage::Period& period, const storage::Person& person) {
        const auto entry = std::ranges::find(period.roster, person, &storage::RosterEntry::person);
        if (entry != period.roster.end()) {
            entry->excused = false;
        } else if (person.id > 0) {
            period.roster.push_back({.person = person, .listed_as = person.login});
        }
        return person.id > 0;
    });
}

}  // namespace docent::commands
