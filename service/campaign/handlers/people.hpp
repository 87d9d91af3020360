// Who people are, and whether they maintain the repository.
#pragma once

#include <string>
#include <vector>

#include "service/campaign/tasks/merge.hpp"
#include "service/worker/context.hpp"
#include "webhooks/resources.hpp"

namespace docent::campaign {

[[nodiscard]] Person person_of(const webhooks::User& user);

/// Whether they have write permission, by the API. No bot is a maintainer.
[[nodiscard]] github::Result<bool> is_maintainer(worker::Context& context, const webhooks::User& user);

/// Finds and saves the people behind logins, asking GitHub only about new ones. A login that GitHub does not
/// know gets a negative id, so that a board which names it can still be kept.
[[nodiscard]] github::Result<People> get_to_know(worker::Context& context,
                                                 const std::vector<std::string>& logins);

}  // namespace docent::campaign
