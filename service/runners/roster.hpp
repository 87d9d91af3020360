// The server's knowledge of its runners, and of what it has sent them.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "service/runners/protocol.hpp"

namespace docent::runners {

struct Status {
    bool reachable = false;
    std::vector<Presence> runners;
    int slots = 0;
    int busy = 0;
    int waiting = 0;  ///< Orders that no runner has begun.
};

/// Asks Valkey at every beat. Thread-safe.
class Roster {
public:
    Roster(const config::QueueAddress& address, std::chrono::milliseconds lease);

    /// Counts one more order for the kind that it returns, until `release`.
    [[nodiscard]] std::optional<std::string> assign(const Wish& wish);
    void release(const std::string& kind);

    /// A kind is remembered for two leases after its last runner went, so that a restart changes nothing.
    [[nodiscard]] bool remembers(const std::string& kind) const;
    /// Whether a runner has been here for long enough that all others had time to come too.
    [[nodiscard]] bool is_settled() const;
    /// Whether a runner would soon be idle, if `in_hand` jobs have an order or are about to.
    [[nodiscard]] bool has_room(int in_hand) const;
    [[nodiscard]] Status status() const;

private:
    void watch(const config::QueueAddress& address, const std::stop_token& stop);
    void note(std::vector<Presence> runners);

    std::chrono::milliseconds lease_;
    mutable std::mutex mutex_;
    std::optional<bool> reachable_;
    std::vector<Presence> runners_;
    Kinds kinds_;
    /// Time in beats, which stands still while Valkey is away.
    std::int64_t beats_ = 0;
    std::map<std::string, std::int64_t> last_seen_;
    std::int64_t last_empty_ = 0;
    int orders_ = 0;
    std::jthread watcher_;
};

}  // namespace docent::runners
