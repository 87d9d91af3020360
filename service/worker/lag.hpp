// GitHub's API can lag behind its webhooks, and behind its own earlier answers. A read that lacks what docent
// has been told is not acted on: the job fails with a passing error, and so looks again.
#pragma once

#include "service/worker/context.hpp"
#include "webhooks/events.hpp"

namespace docent::worker {

enum class Lag {
    Possible,  ///< The thing may as well have changed again. By default it is read for half a minute.
    Certain    ///< It is read for a quarter of an hour.
};

/// A passing error, until the job has had so many `failures` that GitHub is believed.
[[nodiscard]] Outcome look_again(int failures, Lag lag);

/// For a read that differs from what docent knows. GitHub's times are whole seconds, so equal ones leave it
/// open which is the later.
[[nodiscard]] Outcome unless_newer(int failures, storage::Time read_at, storage::Time known_at);

/// The pull request of a `pull_request` or `pull_request_review` event, once GitHub shows what happened.
[[nodiscard]] github::Result<webhooks::PullRequest> read_announced_pull(const Context& context,
                                                                        const webhooks::Event& event,
                                                                        int number);

/// Succeeds once GitHub shows the issue that a person opened or edited, and at once for any other event.
[[nodiscard]] Outcome await_announced_issue(const Context& context, const webhooks::Event& event);

}  // namespace docent::worker
