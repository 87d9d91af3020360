// /claim IDS, and the sign-up phrases.
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"

namespace docent::commands {

github::Result<Action> claim(const Invocation& invocation) {
    return on_tasks(invocation, invocation.arguments,
                    [&](campaign::Ledger& ledger, const config::Campaign& settings, const std::string& id) {
                        return campaign::claim(ledger, settings, id, invocation.person);
                    });
}

}  // namespace docent::commands
