// What the commands that act on task ids share: finding the campaign, and wording the verdicts.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "service/campaign/handlers/kept_board.hpp"
#include "service/campaign/tasks/claims.hpp"
#include "service/commands/command.hpp"

namespace docent::commands {

using TaskRule =
    std::function<campaign::Ruling(campaign::Ledger&, const config::Campaign&, const std::string& id)>;

/// Applies `rule` to each of `ids`, such as "A-1, A-2" or "typing:A-1". Without a name, the campaign is that
/// of the board or the pull request in which the command was given.
[[nodiscard]] github::Result<Action> on_tasks(const Invocation& invocation, std::string_view ids,
                                              const TaskRule& rule);

/// What a command does once its board is known and up to date. It gets the ids as that board means them.
using BoardAction = std::function<Reply(storage::Transaction&, const campaign::KeptBoard&,
                                        const std::vector<std::string>& ids)>;

/// The two halves of `on_tasks`, for a command with more to say.
[[nodiscard]] github::Result<Action> on_board(const Invocation& invocation, std::string_view ids,
                                              const BoardAction& action);
[[nodiscard]] Reply reply_to(const Invocation& invocation, const campaign::KeptBoard& board,
                             campaign::Ledger& ledger, const std::vector<std::string>& ids,
                             const TaskRule& rule);

/// Ids for a message's examples: `id`, a list `ids`, and `campaign`. They are those of the board that the
/// command was given on, else of the repository's campaigns.
[[nodiscard]] github::Result<std::map<std::string, std::string>> sample_ids(const Invocation& invocation);

}  // namespace docent::commands
