// Finds the commands in reviews: in their bodies, and in their comments on lines.
#pragma once

#include "service/worker/features.hpp"

namespace docent::commands {

/// A reply in a thread is also a review of its own, so it is heard without the optional event for review
/// comments. Only its edits are not.
[[nodiscard]] worker::Outcome follow_review(worker::Context& context, const webhooks::Event& event);

}  // namespace docent::commands
