// A connection to Valkey.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/config/server.hpp"

namespace docent::runners {

/// Valkey cannot be reached, or refused a command. The text holds no secret.
class QueueError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using Command = std::vector<std::string>;

/// Connects when it is first used, and again after an error. For one thread.
class Valkey {
public:
    explicit Valkey(config::QueueAddress address);
    ~Valkey();
    Valkey(const Valkey&) = delete;
    Valkey& operator=(const Valkey&) = delete;

    /// The reply as null, a number, a string or an array. A command may block for a second at most.
    /// Throws QueueError.
    nlohmann::json call(const Command& command);
    /// All of them take effect, or none. Returns the array of their replies. Throws QueueError.
    nlohmann::json transact(const std::vector<Command>& commands);

private:
    class Link;

    nlohmann::json last_reply_to(const std::vector<Command>& commands);

    config::QueueAddress address_;
    std::unique_ptr<Link> link_;
};

/// HOST:PORT, for messages.
[[nodiscard]] std::string shown(const config::QueueAddress& address);

}  // namespace docent::runners
