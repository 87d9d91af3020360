// Keeps the one label that says whose turn it is on a pull request.
#pragma once

#include <string_view>

#include "service/worker/context.hpp"

namespace docent::review {

inline constexpr std::string_view kTurnJob = "turn-label";

/// By `storage::waits_for`, as on the dashboard. Nothing is written until
/// the turn changes, so a label that a person moved stays where it is until then.
void show_turn(storage::Transaction& transaction, storage::Thread pull, const config::TurnLabels& labels);

[[nodiscard]] worker::Outcome send_turn_label(worker::Context& context, const storage::Job& job);

}  // namespace docent::review
