// Runs the orders of one comment, and answers them.
#pragma once

#include <vector>

#include "service/commands/orders.hpp"
#include "service/worker/context.hpp"

namespace docent::commands {

/// Runs what `comment` has beyond the `earlier` keys. The changes, one reaction, at most one reply and the
/// record that it was obeyed commit together. See held.hpp and restored.hpp for when it does less.
[[nodiscard]] worker::Outcome obey(worker::Context& context, const webhooks::Issue& issue,
                                   const webhooks::Comment& comment, const std::vector<std::string>& earlier);

/// Whether they were told that they give too many commands. Until that wears off, theirs cost no call.
[[nodiscard]] bool is_silenced(worker::Context& context, const webhooks::User& user);

}  // namespace docent::commands
