// Holds the check of a campaign's pull request to that campaign.
#pragma once

#include "service/worker/features.hpp"

namespace docent::campaign {

/// Gives it the campaign's preset and goal, and has its report say what is left of its tasks.
[[nodiscard]] worker::Outcome plan_campaign_check(worker::Context& context, const webhooks::PullRequest& pull,
                                                  worker::CheckPlan& plan);

/// An empty one if it has had no check. It may be of an earlier head.
[[nodiscard]] checks::Report last_report(const storage::Transaction& transaction, storage::Thread pull);

}  // namespace docent::campaign
