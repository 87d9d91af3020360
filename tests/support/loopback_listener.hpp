// A bare TCP socket on a free loopback port, for tests that watch who connects or answer by hand.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace docent::testing {

class LoopbackListener {
public:
    LoopbackListener();
    ~LoopbackListener();
    LoopbackListener(const LoopbackListener&) = delete;
    LoopbackListener& operator=(const LoopbackListener&) = delete;

    [[nodiscard]] int port() const { return port_; }
    /// Takes one connection, reads to a blank line, sends `reply` and hangs up. Returns what it read, or
    /// nothing if nobody came in time.
    std::optional<std::string> answer(std::string_view reply, std::chrono::milliseconds wait) const;

private:
    int socket_;
    int port_ = 0;
};

}  // namespace docent::testing
