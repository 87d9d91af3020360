// /unclaim IDS, and the phrases for giving up.
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"

namespace docent::commands {

github::Result<Action> unclaim(const Invocation& invocation) {
    return on_tasks(invocation, invocation.arguments,
                    [&](campaign::Ledger& ledger, const config::Campaign& /*settings*/,
                        const std::string& id) { return campaign::release(ledger, id, invocation.person); });
}

}  // namespace docent::commands
