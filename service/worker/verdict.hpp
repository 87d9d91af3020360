// What the maintainers' reviews of a pull request add up to.
#pragma once

#include <vector>

#include "service/worker/context.hpp"
#include "storage/pulls.hpp"
#include "webhooks/resources.hpp"

namespace docent::worker {

using storage::Decision;

/// Of reviews that come oldest first. Each person's last word counts, and a request for changes outweighs any
/// approval.
[[nodiscard]] Decision decision_of(const std::vector<webhooks::Review>& reviews);

/// Anyone may review a public pull request, so only those with write permission count.
[[nodiscard]] github::Result<Decision> read_decision(Context& context, int number);

/// Reads it, and saves it with the pull request.
[[nodiscard]] Outcome refresh_verdict(Context& context, int number);

}  // namespace docent::worker
