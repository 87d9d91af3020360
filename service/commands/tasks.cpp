// /tasks [@user]
#include <ranges>

#include <fmt/format.h>

#include "service/campaign/handlers/boards.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::commands {
namespace {

using storage::Task;
using storage::TaskStatus;

constexpr std::size_t kMaxRows = 50;
constexpr std::size_t kMaxSuggested = 10;

/// In the order of TaskStatus.
constexpr std::array kStatuses{"commands.status.open",      "commands.status.claimed",
                               "commands.status.in-review", "commands.status.approved",
                               "commands.status.deferred",  "commands.status.done"};

std::string list_of(const std::vector<Task>& tasks, std::size_t most, const messages::Languages& languages) {
    std::string list;
    for (const auto& task : tasks | std::views::take(most)) {
        const Message status{kStatuses.at(static_cast<std::size_t>(task.status()))};
        list += fmt::format("- {} {} ({})\n", messages::inline_code(task.campaign + ":" + task.id),
                            messages::escaped(task.title), messages::markdown_line(status, languages));
    }
    return list;
}

Reply tasks_of(std::vector<Task> all, const storage::Person& person, const messages::Languages& languages) {
    std::erase_if(all, [](const Task& task) { return task.removed; });
    auto theirs = all;
    std::erase_if(theirs, [&](const Task& task) { return task.stage_of(person) == TaskStatus::Open; });
    std::ranges::stable_partition(theirs, [](const Task& task) { return task.status() != TaskStatus::Done; });
    std::erase_if(all, [](const Task& task) { return task.status() != TaskStatus::Open; });

    const auto* without = all.empty() ? "commands.tasks.none" : "commands.tasks.none-but-open";
    auto reply = answer(theirs.empty() ? without : "commands.tasks.some",
                        {{"user", person.login}, {"count", std::to_string(theirs.size())}});
    reply.appendix =
        theirs.empty() ? list_of(all, kMaxSuggested, languages) : list_of(theirs, kMaxRows, languages);
    return reply;
}

}  // namespace

github::Result<Action> tasks(const Invocation& invocation) {
    const auto logins = logins_in(invocation.arguments);
    if (!invocation.arguments.empty() && logins.size() != 1) return showing_usage(invocation.command);
    const auto board = campaign::board_in(invocation.context, invocation.issue.number);
    if (!board) return std::unexpected(board.error());
    // This repository's tasks, or on a sibling's board that campaign's.
    const bool guest = *board && (*board)->tasks().repository_id != invocation.context.repository.id;
    const auto repository_id = guest ? (*board)->tasks().repository_id : invocation.context.repository.id;
    const auto campaign_id = guest ? (*board)->campaign().id : "";
    return [&invocation, logins, repository_id, campaign_id](storage::Transaction& transaction) {
        auto person = invocation.person;
        if (!logins.empty()) {
            person = storage::find_person_named(transaction, logins.front())
                         .value_or(storage::Person{.login = logins.front()});
        }
        return tasks_of(storage::tasks_of(transaction, repository_id, campaign_id), person,
                        invocation.configuration.languages);
    };
}

}  // namespace docent::commands
