// The time of day, behind an interface so that tests can move it.
#pragma once

#include <atomic>
#include <chrono>

namespace docent::storage {

using Duration = std::chrono::milliseconds;
/// Stored as milliseconds since 1970.
using Time = std::chrono::sys_time<Duration>;

/// Thread-safe.
class Clock {
public:
    virtual ~Clock() = default;
    [[nodiscard]] virtual Time now() const = 0;
};

class SystemClock final : public Clock {
public:
    [[nodiscard]] Time now() const override {
        return std::chrono::floor<Duration>(std::chrono::system_clock::now());
    }
};

/// Stands still until it is moved.
class ManualClock final : public Clock {
public:
    explicit ManualClock(Time start = std::chrono::sys_days{std::chrono::year{2025} / 1 / 1}) : now_(start) {}

    [[nodiscard]] Time now() const override { return now_.load(); }
    void set(Time time) { now_.store(time); }
    void advance(Duration by) { set(now() + by); }

private:
    std::atomic<Time> now_;
};

}  // namespace docent::storage
