// What keeps an unattended service whole: catching up on missed deliveries, and pruning.
#pragma once

#include "service/worker/features.hpp"

namespace docent::operations {

/// Adds timers only. Start them once the server listens, since GitHub resends a delivery at once.
void install(worker::Features& features, const worker::Services& services);

}  // namespace docent::operations
