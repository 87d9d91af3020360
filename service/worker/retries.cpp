#include "service/worker/retries.hpp"

#include <algorithm>

namespace docent::worker {
namespace {

/// GitHub can answer 404 for a while after it announced something. After this many, which by default take
/// half a minute, it was deleted.
constexpr int kMaxNotFound = 5;
constexpr storage::Duration kMaxDelay = std::chrono::minutes(30);

}  // namespace

storage::Ending ending_of(const storage::Job& job, const Outcome& outcome, storage::Duration first_delay,
                          bool stopping) {
    using Kind = storage::Ending::Kind;
    if (outcome) {
        return {};
    }
    const github::Error& error = outcome.error();
    if (stopping || error.retry_after.count() > 0) {
        return {.kind = Kind::Postponed, .error = error.message, .wait = error.retry_after};
    }
    const int failures = job.failures + 1;
    if (error.not_found() && failures >= kMaxNotFound) {
        return {.kind = Kind::Done, .error = error.message};
    }
    if ((error.kind == github::Error::Kind::permanent && !error.not_found()) || failures >= kMaxFailures) {
        return {.kind = Kind::Failed, .error = error.message};
    }
    return {.kind = Kind::Retry,
            .error = error.message,
            .wait = std::min(first_delay * (1 << job.failures), kMaxDelay)};
}

}  // namespace docent::worker
