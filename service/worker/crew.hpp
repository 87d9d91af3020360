// The threads that sort deliveries, run jobs and keep timers.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "service/worker/runner.hpp"

namespace docent::worker {

/// Works from its construction, when it resumes what the last process left running, until its destruction,
/// which interrupts the jobs in hand and puts them back. It takes over the database's `on_commit`.
/// `features` must outlive it.
class Crew {
public:
    Crew(const Services& services, const Features& features);
    ~Crew();
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

private:
    void sort(const std::stop_token& stop);
    void work(storage::Queue queue, const std::stop_token& stop);
    void keep(const Timer& timer, const std::stop_token& stop);
    [[nodiscard]] std::optional<storage::Job> await_job(storage::Queue queue, const std::stop_token& stop);

    [[nodiscard]] std::uint64_t commits();
    /// Returns early once there have been more commits than `seen`.
    void await_commit(std::uint64_t seen, storage::Duration at_most, const std::stop_token& stop);

    Services services_;
    Runner runner_;
    const Judge* judge_;
    std::atomic<int> checks_in_hand_ = 0;
    std::mutex mutex_;
    std::condition_variable_any committed_;
    std::uint64_t commits_ = 0;
    /// Held by the one idle worker of each queue that looks for a job, so that a commit wakes no crowd.
    std::array<std::mutex, 3> lookouts_;
    std::vector<std::jthread> threads_;
};

}  // namespace docent::worker
