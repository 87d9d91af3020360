#include "service/http/connections.hpp"

#include <spdlog/spdlog.h>
#include <sys/socket.h>
#include <unistd.h>

namespace docent::http {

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
    } catch (const std::exception& error) {
        spdlog::warn("a connection broke down: {}", error.what());
    }
    const std::scoped_lock lock(mutex_);
    ::close(connection->socket);
    finished_.splice(finished_.end(), open_, connection);
    closed_.notify_all();
}

}  // namespace docent::http
