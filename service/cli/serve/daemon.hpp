// What `docent serve` and `docent runner` both do as they start and stop.
#pragma once

#include "checks/model/message.hpp"
#include "service/cli/subcommand.hpp"
#include "service/config/server.hpp"
#include "service/runners/runner.hpp"

namespace docent::cli {

/// A second signal is not caught, and so ends the process at once.
void catch_stop_signals();
void await_stop_signal();

/// Prints the reason, and returns `status`.
int refuse(const checks::Message& reason, int status = kExitFailed);

/// Takes out a capability that this machine cannot prove, and logs those that it cannot have.
void settle_capabilities(config::ServerSettings& settings);

/// Runs a runner's checks on this machine. `settings` outlives it.
[[nodiscard]] runners::Work local_work(const config::ServerSettings& settings);

}  // namespace docent::cli
