// What the commands that act on task ids share: finding the campaign, and wording the verdicts.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "service/campaign/tasks/claims.hpp"
#include "service/commands/command.hpp"

namespace docent::commands {

using TaskRule =
    std::function<campaign::Ruling(campaign::Ledger&, const config::Campaign&, const std::string& id)>;

/// Applies `rule` to each of `ids`, such as "A-1, A-2" or "typing:A-1". Without a name, the campaign is that
/// of the board or the pull request in which the command was given.
[[nodiscard]] github::Result<Action> on_tasks(const Invocation& invocation, std::string_view ids,
                                              const TaskRule& rule);

}  // namespace docent::commands
