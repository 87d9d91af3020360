// Takes jobs from the queues and runs them. It has no threads: Crew supplies those.
#pragma once

#include <optional>
#include <stop_token>

#include "service/worker/features.hpp"
#include "storage/queue.hpp"

namespace docent::worker {

/// Thread-safe. `features` must outlive it.
class Runner {
public:
    Runner(const Services& services, const Features& features) : services_(services), features_(features) {}

    /// The next job that is due, now marked as running.
    [[nodiscard]] std::optional<storage::Job> take(storage::Queue queue) const;

    /// Runs it and records how it ended. If the database cannot be written, waits until it can.
    void run(const storage::Job& job, const std::stop_token& stop = {}) const;

    /// Sorts deliveries and runs jobs on this thread until none is due. With a ManualClock, set
    /// `write_interval` to zero.
    void drain() const;

private:
    [[nodiscard]] storage::Ending attempt(const storage::Job& job, const std::stop_token& stop) const;
    [[nodiscard]] std::optional<storage::Repository> workable_repository(const storage::Job& job) const;

    Services services_;
    const Features& features_;
};

}  // namespace docent::worker
