// Resolves the threads whose finding is fixed or dismissed, and reopens those whose finding came back.
#pragma once

#include <string_view>

#include "service/worker/context.hpp"

namespace docent::review {

inline constexpr std::string_view kResolveJob = "resolve-threads";

/// Whether the installation has `contents: write`, which committing and resolving need. It is optional.
[[nodiscard]] github::Result<bool> may_write_contents(worker::Context& context);

/// Asks for the job, if any thread is due. Each changes once for a change of its finding, so one that a
/// person reopens stays open.
void request_resolving(storage::Transaction& transaction, storage::Thread pull);

[[nodiscard]] worker::Outcome resolve_threads(worker::Context& context, const storage::Job& job);

}  // namespace docent::review
