// /claim IDS, /take IDS, the sign-up phrases, and the hint for someone who asks in plain words.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/model/goal.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/commands/table.hpp"
#include "service/commands/task_command.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::commands {
namespace {

using Ids = std::vector<std::string>;

TaskRule claiming_for(const storage::Person& person) {
    return [person](campaign::Ledger& ledger, const config::Campaign& settings, const std::string& id) {
        return campaign::claim(ledger, settings, id, person);
    };
}

Ids newly_claimed(const campaign::Ledger& ledger) {
    Ids ids;
    for (const auto& change : ledger.changes()) {
        if (change.action == "claimed") ids.push_back(change.task);
    }
    return ids;
}

/// A board that docent adopted may know them from before.
bool is_new_here(const storage::Transaction& transaction, storage::Id repository_id,
                 const storage::Person& person) {
    return !storage::has_claimed(transaction, repository_id, person.id) &&
           std::ranges::none_of(
               storage::tasks_of(transaction, repository_id),
               [&](const storage::Task& task) { return task.stage_of(person) != storage::TaskStatus::Open; });
}

Message next_step(const config::Campaign& settings, const storage::Task& task) {
    return {settings.link_issue ? "commands.claim.next-step-with-link" : "commands.claim.next-step",
            {{"title", absl::StrCat(campaign::title_for(settings, {task.id}), " ",
                                    task.paths.empty() ? task.title : task.paths.front())},
             {"check", settings.goal == checks::Goal::None
                           ? "docent review"
                           : "docent review --goal " + checks::name_of(settings.goal)},
             {"link", absl::StrCat(settings.issue_repository, "#", settings.issue)}}};
}

}  // namespace

github::Result<Action> claim(const Invocation& invocation) {
    const auto& welcome = invocation.configuration.welcome;
    const bool guides = welcome.claims.value_or(welcome.when != config::Welcome::When::Never);
    return on_board(
        invocation, invocation.arguments,
        [&invocation, guides](storage::Transaction& transaction, const campaign::KeptBoard& board,
                              const Ids& ids) {
            const auto store = board.tasks();
            const bool is_first = guides && is_new_here(transaction, store.repository_id, invocation.person);
            Reply reply;
            store.change(transaction, invocation.person, invocation.at, [&](campaign::Ledger& ledger) {
                reply = reply_to(invocation, board, ledger, ids, claiming_for(invocation.person));
                if (const auto granted = newly_claimed(ledger); is_first && !granted.empty())
                    reply.messages.push_back(next_step(board.campaign(), *ledger.find(granted.front())));
            });
            return reply;
        });
}

github::Result<Action> hint_at_claim(const Invocation& invocation) {
    const auto hint = [](const std::string& ids) {
        return Message{"commands.claim.hint", {{"command", "/claim " + ids}}};
    };
    if (invocation.arguments.empty()) {
        return sample_ids(invocation).transform([&](const auto& samples) {
            return replying({.refused = true, .messages = {hint(samples.at("id"))}});
        });
    }
    return on_board(invocation, invocation.arguments,
                    [&invocation, hint](storage::Transaction& transaction, const campaign::KeptBoard& board,
                                        const Ids& ids) {
                        // Tried on a ledger that is not saved, so that nobody is sent to claim what they
                        // cannot have.
                        auto ledger = board.tasks().load(transaction);
                        auto reply =
                            reply_to(invocation, board, ledger, ids, claiming_for(invocation.person));
                        if (const auto free = newly_claimed(ledger); !free.empty()) {
                            reply.refused = true;
                            reply.messages.push_back(hint(absl::StrJoin(free, ", ")));
                        }
                        return reply;
                    });
}

}  // namespace docent::commands
