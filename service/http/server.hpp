// The HTTP server. It is meant to stand behind a proxy that ends TLS.
#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <string>
#include <vector>

#include "service/http/route.hpp"

namespace docent::http {

/// GitHub sends no larger payload.
inline constexpr std::size_t kMaxBodyBytes = 25UZ * 1024 * 1024;

/// Serves from its own threads until it is destroyed, which waits for the requests being answered.
/// Chunked, compressed and oversized bodies are refused before any route sees them.
class Server {
public:
    /// Port 0 picks a free one. The error is the system's reason, such as "Address already in use".
    [[nodiscard]] static std::expected<std::unique_ptr<Server>, std::string> start(const std::string& host,
                                                                                   int port,
                                                                                   std::vector<Route> routes);
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    [[nodiscard]] int port() const;

private:
    class State;
    explicit Server(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace docent::http
