// /sync [--audit [PATH...]]
#include <ranges>

#include <absl/strings/str_split.h>

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/collections.hpp"
#include "service/campaign/reports/roster.hpp"
#include "service/commands/table.hpp"
#include "storage/pulls.hpp"

namespace docent::commands {
namespace {

using campaign::KeptBoard;
using campaign::TaskStore;

/// docent's comment about unread lines has more of them.
constexpr std::size_t kMaxUnread = 5;

struct Synced {
    Reply reply;
    std::vector<TaskStore> boards;
};

worker::Outcome sync_board(const Invocation& invocation, const std::string& id,
                           std::optional<KeptBoard> board, Synced& synced) {
    Reply& reply = synced.reply;
    return (board ? board->sync(invocation.person) : false).transform([&](bool found) {
        if (!found) {
            reply.refused = true;
            reply.messages.push_back({"commands.sync.no-board", {{"campaign", id}}});
            return;
        }
        synced.boards.push_back(board->tasks());
        const auto count = invocation.context.database.read(
            [&](const auto& transaction) { return board->tasks().load(transaction).standing().size(); });
        reply.messages.push_back({count == 0 ? "commands.sync.no-tasks" : "commands.sync.board",
                                  {{"campaign", id},
                                   {"count", std::to_string(count)},
                                   {"issue", board->reference_from(invocation.context.repository.id)}}});
    });
}

/// The board that this issue is; elsewhere, those of all the repository's campaigns.
worker::Outcome sync_boards(const Invocation& invocation, Synced& synced) {
    auto here = campaign::board_in(invocation.context, invocation.issue.number);
    if (!here) return std::unexpected(here.error());
    if (*here) return sync_board(invocation, (*here)->campaign().id, *here, synced);
    for (const auto& settings : invocation.configuration.campaigns) {
        auto read =
            campaign::board_of(invocation.context, settings).and_then([&](std::optional<KeptBoard> board) {
                return sync_board(invocation, settings.id, std::move(board), synced);
            });
        if (!read) return read;
    }
    return {};
}

Action asking_for_audit(Synced synced, std::vector<std::string> paths) {
    synced.reply.messages.push_back({"commands.sync.audit"});
    return [synced = std::move(synced), paths = std::move(paths)](storage::Transaction& transaction) {
        for (const TaskStore& board : synced.boards)
            storage::request_rows(transaction, board.repository_id,
                                  {.campaign = board.campaign, .paths = paths});
        return synced.reply;
    };
}

}  // namespace

github::Result<Action> sync(const Invocation& invocation) {
    const std::vector<std::string> words =
        absl::StrSplit(invocation.arguments, absl::ByAnyChar(" ,"), absl::SkipEmpty());
    // A phone turns two hyphens into a dash.
    const bool audits = !words.empty() && (words.front() == "--audit" || words.front() == "-audit" ||
                                           words.front() == "—audit");
    if (!audits && invocation.arguments.starts_with('-')) return showing_usage(invocation.command);
    invocation.context.database.write([&](storage::Transaction& transaction) {
        storage::request_pull_lists(transaction, invocation.context.repository.id, storage::Repeat::Always);
    });
    Synced synced;
    Reply& reply = synced.reply;
    if (invocation.configuration.mistake)
        reply = {.refused = true, .messages = {*invocation.configuration.mistake}};
    return campaign::catch_up_collection(invocation.context, invocation.issue)
        .and_then([&](bool collects) {
            if (collects) {
                const auto unread = campaign::unread_roster_lines(invocation.issue.body);
                reply.messages.push_back({"commands.sync.roster"});
                reply.messages.append_range(unread | std::views::take(kMaxUnread));
            }
            return collects ? worker::Outcome{} : sync_boards(invocation, synced);
        })
        .transform([&] {
            if (audits && !synced.boards.empty())
                return asking_for_audit(synced, {words.begin() + 1, words.end()});
            return replying(reply.messages.empty() ? refusal("commands.task.no-campaigns") : reply);
        });
}

}  // namespace docent::commands
