// The one status comment on a campaign's pull request.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

/// The job kPullStatusJob. The comment is edited in place, and is there only while there is something to say.
[[nodiscard]] worker::Outcome refresh_pull_status(worker::Context& context, const storage::Job& job);

/// A new report may change what is left to do in a task's file.
void refresh_after_check(storage::Transaction& transaction, storage::Thread pull,
                         const checks::Report& report);

}  // namespace docent::campaign
