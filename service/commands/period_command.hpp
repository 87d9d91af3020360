// What the /report commands share: finding the period, and the people they name.
#pragma once

#include <functional>

#include "service/campaign/handlers/period_store.hpp"
#include "service/commands/command.hpp"

namespace docent::commands {

[[nodiscard]] campaign::PeriodStore period_store(const Invocation& invocation);

/// Applies `edit` to the period of the issue the command was given in; elsewhere, to the latest that has
/// begun.
[[nodiscard]] github::Result<Action> on_period(
    const Invocation& invocation, const std::function<Reply(storage::Transaction&, storage::Period&)>& edit);

/// Applies `edit` for each "@user" of the arguments. It returns false for someone who is not on the roster.
[[nodiscard]] github::Result<Action> on_roster(
    const Invocation& invocation, const std::function<bool(storage::Period&, const storage::Person&)>& edit);

}  // namespace docent::commands
