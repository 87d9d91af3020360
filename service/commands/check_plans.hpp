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

/// An automatic environment gets those new dependencies that a pull request had at an /ok-to-test.
[[nodiscard]] worker::Outcome allow_dependencies(worker::Context& context, const webhooks::PullRequest& pull,
                                                 worker::CheckPlan& plan);
void note_added_dependencies(storage::Transaction& transaction, storage::Thread pull,
                             const checks::Report& report);

}  // namespace docent::commands
