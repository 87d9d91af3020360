// What becomes of a job that did not succeed.
#pragma once

#include <exception>

#include "service/worker/context.hpp"
#include "storage/queue.hpp"

namespace docent::worker {

/// With the default first delay, the last try comes about an hour after the first.
inline constexpr int kMaxFailures = 12;

/// `first_delay` doubles with each failure. Neither a rate limit nor a stop of the service counts as one.
[[nodiscard]] storage::Ending ending_of(const storage::Job& job, const Outcome& outcome,
                                        storage::Duration first_delay, bool stopping = false);

/// Whether the job did not succeed and will not run again, so that someone must be told.
[[nodiscard]] inline bool is_given_up(const storage::Job& job, const Outcome& outcome,
                                      const std::stop_token& stop) {
    const storage::Ending::Kind ending = ending_of(job, outcome, {}, stop.stop_requested()).kind;
    return !outcome && (ending == storage::Ending::Kind::Failed || ending == storage::Ending::Kind::Done);
}

/// An error after which the job is tried again.
[[nodiscard]] inline std::unexpected<github::Error> passing_error(std::string message) {
    return std::unexpected(github::Error{.kind = github::Error::Kind::retry, .message = std::move(message)});
}

/// Runs `action`, and turns an exception into a passing error.
template <typename Action>
[[nodiscard]] Outcome catching(Action action) {
    try {
        return action();
    } catch (const std::exception& error) {
        return passing_error(error.what());
    }
}

}  // namespace docent::worker
