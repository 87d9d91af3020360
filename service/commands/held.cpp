#include "service/commands/held.hpp"

#include <algorithm>

#include "service/campaign/board/board.hpp"
#include "service/campaign/handlers/boards.hpp"

namespace docent::commands {
namespace {

using MaybeMistake = github::Result<std::optional<Message>>;

bool names_tasks(const Order& order) {
    return order.command != nullptr && order.command->arguments.starts_with("IDS");
}

bool needs_reports(const Order& order) {
    return order.command != nullptr && order.command->where == Where::ReportsOn;
}

/// In one of the public repositories that may keep a board here.
MaybeMistake mistake_of_a_guest(worker::Context& host, const std::vector<std::string>& guests) {
    for (const std::string& name : guests) {
        const auto guest = host.database.read(
            [&](const auto& transaction) { return storage::find_repository_named(transaction, name); });
        if (!guest || !guest->workable() || guest->is_private) continue;
        worker::Context home(host.services, *guest, host.stop);
        const auto configuration = home.configuration();
        if (!configuration) return std::unexpected(configuration.error());
        if ((*configuration)->mistake) return (*configuration)->mistake;
    }
    return std::nullopt;
}

}  // namespace

MaybeMistake mistake_in_the_way(worker::Context& context, const webhooks::Issue& issue,
                                const std::vector<Order>& orders) {
    const auto read = context.configuration();
    if (!read) return std::unexpected(read.error());
    const worker::Configuration& own = **read;
    if (own.mistake && !own.reports && std::ranges::any_of(orders, needs_reports)) return own.mistake;
    if (std::ranges::none_of(orders, names_tasks) || (!own.mistake && own.boards_for.empty()))
        return std::nullopt;

    const auto board = campaign::board_in(context, issue.number);
    if (!board) return std::unexpected(board.error());
    if (*board) return std::nullopt;
    if (!issue.is_pull && !campaign::read_board(issue.body).empty())
        return own.mistake ? own.mistake : mistake_of_a_guest(context, own.boards_for);
    const bool commanded =
        std::ranges::any_of(orders, [](const Order& order) { return names_tasks(order) && !order.phrase; });
    return commanded && own.campaigns.empty() ? own.mistake : std::nullopt;
}

}  // namespace docent::commands
