#include "service/worker/retries.hpp"

#include <doctest/doctest.h>

namespace docent::worker {
namespace {

using namespace std::chrono_literals;
using Kind = storage::Ending::Kind;

storage::Ending after(int failures, const github::Error& error, bool stopping = false) {
    return ending_of({.failures = failures}, std::unexpected(error), 2s, stopping);
}

TEST_CASE("a passing error is retried ever more slowly, and then kept as failed") {
    const github::Error error{.kind = github::Error::Kind::unclear, .status = 502};
    CHECK(after(0, error).wait == 2s);
    CHECK(after(3, error).wait == 16s);
    CHECK(after(kMaxFailures - 2, error).wait == 30min);
    CHECK(after(kMaxFailures - 1, error).kind == Kind::Failed);
}

TEST_CASE("a rate limit and a stop never use up a job's tries") {
    const storage::Ending limited =
        after(kMaxFailures, {.kind = github::Error::Kind::retry, .retry_after = 10s});
    CHECK(limited.kind == Kind::Postponed);
    CHECK(limited.wait == 10s);
    CHECK(after(kMaxFailures, {}, true).kind == Kind::Postponed);
}

TEST_CASE("a refusal fails at once, but what is not found is tried again and then dropped") {
    CHECK(after(0, {.status = 403}).kind == Kind::Failed);
    CHECK(after(0, {.status = 404}).kind == Kind::Retry);
    CHECK(after(4, {.status = 404}).kind == Kind::Done);
}

}  // namespace
}  // namespace docent::worker
