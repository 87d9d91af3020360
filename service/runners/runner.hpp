// Takes checks from the queue and runs them here: a runner's side of the queue.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "service/runners/protocol.hpp"

namespace docent::runners {

struct Work {
    std::function<checks::Result<checks::Report>(const worker::Order&, const worker::Caller&)> judge;
    /// May be unset. For what can wait until the answer is sent.
    std::function<void(const worker::Order&, const std::stop_token&)> afterwards;
};

/// Works from its construction until its destruction, which hands the checks in hand back.
class Runner {
public:
    /// `settings` has a queue, and outlives it.
    Runner(const config::ServerSettings& settings, Work work);
    ~Runner();
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

private:
    class Slot;

    void announce(const std::stop_token& stop);
    /// That of its present offer. Empty until it has made one.
    [[nodiscard]] std::string stream();

    const config::ServerSettings& settings_;
    Work work_;
    std::string machine_;
    std::atomic<int> busy_ = 0;
    /// Held with a check that runners have died with twice, so that a harmless one does not follow a deadly
    /// one from runner to runner.
    std::mutex suspect_;
    std::mutex mutex_;
    std::string stream_;
    std::vector<std::jthread> threads_;
};

}  // namespace docent::runners
