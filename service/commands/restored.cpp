#include "service/commands/restored.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/github/readers.hpp"
#include "storage/missed_deliveries.hpp"

namespace docent::commands {

github::Result<bool> was_answered(worker::Context& context, const webhooks::Comment& comment, bool edited) {
    if (comment.updated_at > context.services.started_at + github::kClockSlack) return false;
    // The reaction may be to an earlier version, unless docent was there to see this one.
    if (edited || comment.updated_at > comment.created_at) {
        const auto sweeps = context.database.read(storage::find_sweeps);
        if (!sweeps || comment.updated_at > sweeps->lost_until) return false;
    }
    const auto bot = context.services.github.bot_login(context.stop);
    if (!bot) return std::unexpected(bot.error());
    return context.client.list(context.api_path(fmt::format("/issues/comments/{}/reactions", comment.id)))
        .transform([&](const std::vector<nlohmann::json>& reactions) {
            return std::ranges::any_of(reactions, [&](const nlohmann::json& reaction) {
                return webhooks::read_user(webhooks::field(reaction, "user")).login == *bot &&
                       webhooks::text_field(reaction, "content") != "eyes";
            });
        });
}

github::Result<bool> is_outsiders_board(worker::Context& context, const webhooks::Issue& issue) {
    if (issue.is_pull || issue.author.is_bot) return false;
    const auto board = campaign::board_in(context, issue.number);
    if (!board) return std::unexpected(board.error());
    if (!*board) return false;
    return campaign::is_maintainer(context, issue.author).transform(std::logical_not());
}

}  // namespace docent::commands
