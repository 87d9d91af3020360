#include "service/commands/restored.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/github/graphql.hpp"
#include "service/github/readers.hpp"
#include "storage/missed_deliveries.hpp"

namespace docent::commands {

namespace {

bool may_have_been_met(worker::Context& context, const webhooks::Comment& comment, bool edited) {
    if (comment.updated_at > context.services.started_at + github::kClockSlack) return false;
    if (!edited && comment.updated_at <= comment.created_at) return true;
    // The reaction may be to an earlier version, unless docent was there to see this one.
    const auto sweeps = context.database.read(storage::find_sweeps);
    return sweeps && comment.updated_at <= sweeps->lost_until;
}

/// `kind` is "issues" or "pulls".
github::Result<bool> bears_reaction(worker::Context& context, std::string_view kind, storage::Id comment) {
    const auto bot = context.services.github.bot_login(context.stop);
    if (!bot) return std::unexpected(bot.error());
    return context.client.list(context.api_path(fmt::format("/{}/comments/{}/reactions", kind, comment)))
        .transform([&](const std::vector<nlohmann::json>& reactions) {
            return std::ranges::any_of(reactions, [&](const nlohmann::json& reaction) {
                return webhooks::read_user(webhooks::field(reaction, "user")).login == *bot &&
                       webhooks::text_field(reaction, "content") != "eyes";
            });
        });
}

}  // namespace

github::Result<bool> was_answered(worker::Context& context, const webhooks::Comment& comment, bool edited) {
    return may_have_been_met(context, comment, edited) ? bears_reaction(context, "issues", comment.id)
                                                       : false;
}

github::Result<bool> was_answered(worker::Context& context, int number, const ReviewPost& post, bool edited) {
    if (!may_have_been_met(context, post.text, edited)) return false;
    if (post.thread != 0) return bears_reaction(context, "pulls", post.text.id);
    // GitHub does not say when a review was edited.
    if (edited) return false;
    return github::has_reacted_to_review(context.client, context.repository.full_name, number,
                                         post.review_node);
}

github::Result<bool> is_outsiders_board(worker::Context& context, const webhooks::Issue& issue) {
    if (issue.is_pull || issue.author.is_bot) return false;
    const auto board = campaign::board_in(context, issue.number);
    if (!board) return std::unexpected(board.error());
    if (!*board) return false;
    return campaign::is_maintainer(context, issue.author).transform(std::logical_not());
}

}  // namespace docent::commands
