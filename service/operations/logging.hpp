// The service's log: one line for each entry, as text or JSON, with the job's delivery, repository and PR.
#pragma once

#include <memory>

#include <spdlog/formatter.h>

#include "service/config/server.hpp"

namespace docent::operations {

/// Adds the logging thread's spdlog::mdc values. A message cannot start a line of its own, and the
/// settings' secrets and GitHub's tokens are blanked should one ever get into it.
[[nodiscard]] std::unique_ptr<spdlog::formatter> log_formatter(const config::ServerSettings& settings);

/// Sends spdlog's default logger to standard error. Call it before other threads start.
void start_logging(const config::ServerSettings& settings);

}  // namespace docent::operations
