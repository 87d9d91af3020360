// How /ignore and /ok-to-test bear on each later check of a pull request.
#pragma once

#include "service/worker/features.hpp"

namespace docent::commands {

[[nodiscard]] worker::Outcome disable_ignored_rules(worker::Context& context,
                                                    const webhooks::PullRequest& pull,
                                                    worker::CheckPlan& plan);

/// Under `run_examples: trusted`, an outsider's pull request waits for /ok-to-test.
[[nodiscard]] worker::Outcome hold_untrusted(worker::Context& context, const webhooks::PullRequest& pull,
                                             worker::CheckPlan& plan);

}  // namespace docent::commands
