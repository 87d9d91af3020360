// The server's open connections, each on a thread of its own.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

namespace docent::http {

/// A fixed pool would let idle or slow clients hold every thread. Here a newcomer is always served: at the
/// limit, the connection that finished a request longest ago is ended. Thread-safe.
class Connections {
public:
    /// `serve` calls its argument after each request.
    using Serve = std::function<void(const std::function<void()>& served)>;

    explicit Connections(std::size_t limit) : limit_(limit) {}
    /// Stops reading from every socket, and waits for the replies that are being made.
    ~Connections();
    Connections(const Connections&) = delete;
    Connections& operator=(const Connections&) = delete;

    /// Takes over the socket, and closes it when `serve` returns.
    void adopt(int socket, Serve serve);

private:
    struct Connection {
        int socket = -1;
        std::jthread thread;
    };
    using List = std::list<Connection>;

    void run(List::iterator connection, const Serve& serve);

    std::size_t limit_;
    std::mutex mutex_;
    std::condition_variable closed_;
    List open_;      ///< The one that has been quiet longest comes first.
    List finished_;  ///< Their threads wait to be joined.
};

}  // namespace docent::http
