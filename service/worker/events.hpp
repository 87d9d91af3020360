// The event job: hands one delivery to the features.
#pragma once

#include <stop_token>

#include "service/worker/features.hpp"
#include "storage/pulls.hpp"

namespace docent::worker {

[[nodiscard]] Outcome handle_delivery(const Services& services, const Features& features,
                                      const storage::Job& job, const std::stop_token& stop);

/// A pull request as it is stored.
[[nodiscard]] storage::Pull record_of(const Context& context, const webhooks::PullRequest& pull);

}  // namespace docent::worker
