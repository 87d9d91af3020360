#include "service/github/throttle.hpp"

#include <algorithm>
#include <condition_variable>

#include <absl/strings/numbers.h>

#include "service/github/refusal.hpp"

namespace docent::github {
namespace {

/// Search has a small allowance of its own, and an Enterprise Server may have none at all.
std::optional<Allowance> allowance_in(const HttpResponse& response) {
    const std::string resource = response.header("x-ratelimit-resource");
    Allowance allowance;
    std::uint32_t reset = 0;
    if ((!resource.empty() && resource != "core") ||
        !absl::SimpleAtoi(response.header("x-ratelimit-limit"), &allowance.limit) ||
        !absl::SimpleAtoi(response.header("x-ratelimit-remaining"), &allowance.remaining) ||
        !absl::SimpleAtoi(response.header("x-ratelimit-reset"), &reset)) {
        return std::nullopt;
    }
    allowance.resets_at = std::chrono::sys_seconds(std::chrono::seconds(reset));
    return allowance;
}

}  // namespace

bool pause_until(std::chrono::steady_clock::time_point time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_until(lock, stop, time, [] { return false; });
    return !stop.stop_requested();
}

std::chrono::seconds Throttle::blocked_for() const {
    const std::scoped_lock lock(mutex_);
    return std::max(std::chrono::ceil<std::chrono::seconds>(blocked_until_ - options_.now()),
                    std::chrono::seconds(0));
}

bool Throttle::wait_to_write(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const auto turn = std::max(next_write_, std::chrono::steady_clock::now());
    next_write_ = turn + options_.write_interval;
    lock.unlock();
    return pause_until(turn, stop);
}

bool Throttle::observe(const HttpResponse& response) {
    const std::scoped_lock lock(mutex_);
    if (const auto allowance = allowance_in(response)) allowance_ = allowance;
    const auto now = options_.now();
    const auto wait = rate_limit_in(response, now, limits_in_a_row_);
    if (!wait) {
        // A read that works says nothing of the limit on writes, so only a quiet spell ends a run of limits.
        if (now > blocked_until_ + std::chrono::minutes(1)) limits_in_a_row_ = 0;
        return false;
    }
    if (now >= blocked_until_) ++limits_in_a_row_;
    blocked_until_ = std::max(blocked_until_, now + *wait);
    return true;
}

std::optional<Allowance> Throttle::allowance() const {
    const std::scoped_lock lock(mutex_);
    return allowance_;
}

}  // namespace docent::github
