// GitHub never retries a delivery by itself. This finds those that docent lacks and asks for them again.
#pragma once

#include <chrono>
#include <stop_token>

#include "service/worker/context.hpp"

namespace docent::operations {

/// For so long GitHub can send a delivery again.
inline constexpr std::chrono::days kRedeliveryWindow{3};

/// For one thread.
class CatchUp {
public:
    explicit CatchUp(const worker::Services& services) : services_(services) {}

    /// Due at first, then `catch_up_interval` after each run that came to its end.
    void run_if_due(const std::stop_token& stop);

private:
    worker::Outcome find_missed(const github::Client& app);
    worker::Outcome ask_for_missed(const github::Client& app);

    worker::Services services_;
    storage::Time due_at_;
    bool has_asked_ = false;
};

}  // namespace docent::operations
