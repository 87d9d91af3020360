// Sends one order to one kind of runner, and waits for its answer.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "service/runners/protocol.hpp"
#include "service/runners/roster.hpp"

namespace docent::runners {

/// Whenever Valkey turns out to have lost the order, it is sent again.
class Dispatch {
public:
    /// `deaths` are those that the order has met with other kinds of runner.
    Dispatch(const config::ServerSettings& settings, const Roster& roster, std::string kind,
             worker::Order order, int deaths);
    /// Withdraws an order that was not answered.
    ~Dispatch();
    Dispatch(const Dispatch&) = delete;
    Dispatch& operator=(const Dispatch&) = delete;

    /// The first result. Nothing if the kind has gone.
    [[nodiscard]] std::optional<checks::Result<checks::Report>> await(const worker::Caller& caller);
    /// Once the kind has gone, this includes the runners that went with the order in hand.
    [[nodiscard]] int deaths() const { return ticket_.deaths; }

private:
    void send();
    [[nodiscard]] std::optional<checks::Result<checks::Report>> listen(const worker::Caller& caller);
    void renew(const worker::Caller& caller);
    [[nodiscard]] int deliveries();

    Valkey valkey_;
    std::chrono::milliseconds lease_;
    const Roster& roster_;
    std::string kind_;
    worker::Order order_;
    Ticket ticket_;  ///< Its entry is empty while the order is not in the queue.
    bool missing_ = false;
    std::chrono::steady_clock::time_point token_asked_ = std::chrono::steady_clock::now();
};

}  // namespace docent::runners
