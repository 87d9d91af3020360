// /task done IDS, /task defer IDS and /task reopen IDS
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"

namespace docent::commands {

github::Result<Action> task_status(const Invocation& invocation) {
    static const std::map<std::string_view, storage::TaskStatus> statuses{
        {"task done", storage::TaskStatus::Done},
        {"task defer", storage::TaskStatus::Deferred},
        {"task reopen", storage::TaskStatus::Open}};
    return on_tasks(
        invocation, invocation.arguments,
        [&](campaign::Ledger& ledger, const config::Campaign& /*settings*/, const std::string& id) {
            return campaign::rule(ledger, id, statuses.at(invocation.command.name));
        });
}

}  // namespace docent::commands
