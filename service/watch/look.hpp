// One look at a repository's default branch.
#pragma once

#include "service/worker/context.hpp"
#include "service/worker/judge.hpp"

namespace docent::watch {

/// Every example runs this often, since packages and data change too.
inline constexpr std::chrono::hours kWholeAuditInterval{24};

/// Audits what new commits can have affected, or all of it if that is due or the settings are new. After an
/// error nothing has changed, and the next look tries again.
[[nodiscard]] worker::Outcome look(worker::Context& context, worker::Judge& judge);

}  // namespace docent::watch
