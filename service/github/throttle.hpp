// Keeps one identity within GitHub's limits.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <stop_token>

#include "service/github/client.hpp"

namespace docent::github {

/// False if a stop was requested before the time came.
[[nodiscard]] bool pause_until(std::chrono::steady_clock::time_point time, const std::stop_token& stop);

/// Thread-safe.
class Throttle {
public:
    explicit Throttle(const Options& options) : options_(options) {}

    /// What is left of a rate limit, or zero.
    [[nodiscard]] std::chrono::seconds blocked_for() const;

    /// Waits for a turn to write, and takes it. False if stopped.
    [[nodiscard]] bool wait_to_write(Pace pace, const std::stop_token& stop);

    /// Learns from a reply. True if it is a rate limit, which now blocks further calls.
    bool observe(const HttpResponse& response);

    [[nodiscard]] std::optional<Allowance> allowance() const;

private:
    const Options& options_;
    mutable std::mutex mutex_;
    std::chrono::system_clock::time_point blocked_until_;
    std::chrono::steady_clock::time_point next_write_;
    int limits_in_a_row_ = 0;
    std::optional<Allowance> allowance_;
};

}  // namespace docent::github
