#include "service/github/throttle.hpp"

#include <algorithm>
#include <condition_variable>

#include <absl/strings/numbers.h>

#include "service/github/refusal.hpp"

namespace docent::github {
namespace {

/// A command's reply and its reaction. A minute then holds at most 63 writes, and GitHub allows 80.
constexpr int kTurnsLent = 2;
/// So that a flood of commands slows the reviews of an installation, and does not stop them.
constexpr int kTurnsGivenWay = 10;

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

bool Throttle::wait_to_write(Pace pace, const std::stop_token& stop) {
    using std::chrono::steady_clock;
    const auto lead = options_.write_interval * (pace == Pace::Urgent ? kTurnsLent : 0);
    const auto overdue = steady_clock::now() + options_.write_interval * kTurnsGivenWay;
    // Until it is overdue, a waiting write holds no turn, so that an urgent one can pass it.
    for (bool taken = false; !taken;) {
        std::unique_lock lock(mutex_);
        const auto now = steady_clock::now();
        const auto turn = next_write_ - lead;
        taken = turn <= now || overdue <= now;
        if (taken) next_write_ = std::max(next_write_, now) + options_.write_interval;
        lock.unlock();
        if (!pause_until(turn, stop)) return false;
    }
    return true;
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
