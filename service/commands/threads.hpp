// Decides which comments of a thread are still to be obeyed.
//
// Events come late, twice and out of order. So an event only sends docent to the thread, where it runs what
// is new in the order of the comments. Of two claims at once, the earlier comment wins whichever event came
// first.
#pragma once

#include "service/worker/features.hpp"

namespace docent::commands {

/// Comments from before the first event that docent got for the thread are left alone, as are bots'.
[[nodiscard]] worker::Outcome follow_thread(worker::Context& context, const webhooks::Event& event);

}  // namespace docent::commands
