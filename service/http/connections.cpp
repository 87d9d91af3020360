#include "service/http/connections.hpp"

#include <chrono>
#include <vector>

#include <spdlog/spdlog.h>
#include <sys/socket.h>
#include <unistd.h>

namespace docent::http {
namespace {

constexpr std::chrono::seconds kLinger{5};

/// Closing on unread data resets the connection, and a client that is still sending would miss the refusal.
void discard_input(int socket) {
    ::shutdown(socket, SHUT_WR);
    const auto deadline = std::chrono::steady_clock::now() + kLinger;
    std::vector<char> buffer(64UZ * 1024);
    while (::recv(socket, buffer.data(), buffer.size(), 0) > 0 &&
           std::chrono::steady_clock::now() < deadline) {
    }
}

}  // namespace

Connections::~Connections() {
    std::unique_lock lock(mutex_);
    for (const Connection& connection : open_) {
        ::shutdown(connection.socket, SHUT_RD);
    }
    closed_.wait(lock, [this] { return open_.empty(); });
    finished_.clear();
}

void Connections::adopt(int socket, Serve serve) {
    const std::scoped_lock lock(mutex_);
    finished_.clear();
    if (open_.size() >= limit_) {
        ::shutdown(open_.front().socket, SHUT_RDWR);
        open_.splice(open_.end(), open_, open_.begin());
    }
    const auto connection = open_.emplace(open_.end(), socket);
    try {
        connection->thread =
            std::jthread([this, connection, serve = std::move(serve)] { run(connection, serve); });
    } catch (const std::system_error& error) {
        spdlog::warn("no thread for a new connection: {}", error.what());
        ::close(socket);
        open_.erase(connection);
    }
}

void Connections::run(List::iterator connection, const Serve& serve) {
    try {
        serve([&] {
            const std::scoped_lock lock(mutex_);
            open_.splice(open_.end(), open_, connection);
        });
        discard_input(connection->socket);
    } catch (const std::exception& error) {
        spdlog::warn("a connection broke down: {}", error.what());
    }
    const std::scoped_lock lock(mutex_);
    ::close(connection->socket);
    finished_.splice(finished_.end(), open_, connection);
    closed_.notify_all();
}

}  // namespace docent::http
