#include "tests/support/loopback_listener.hpp"

#include <system_error>

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace docent::testing {

LoopbackListener::LoopbackListener() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (::bind(socket_, generic, size) != 0 || ::listen(socket_, SOMAXCONN) != 0 ||
        ::getsockname(socket_, generic, &size) != 0) {
        throw std::system_error(errno, std::generic_category(), "listen");
    }
    port_ = ntohs(address.sin_port);
}

LoopbackListener::~LoopbackListener() {
    ::close(socket_);
}

std::optional<std::string> LoopbackListener::answer(std::string_view reply,
                                                    std::chrono::milliseconds wait) const {
    pollfd waiting{.fd = socket_, .events = POLLIN};
    if (::poll(&waiting, 1, static_cast<int>(wait.count())) != 1) return std::nullopt;
    const int peer = ::accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC);
    std::string request;
    for (char byte = 0; !request.ends_with("\r\n\r\n") && ::read(peer, &byte, 1) == 1;) request += byte;
    ::send(peer, reply.data(), reply.size(), MSG_NOSIGNAL);
    ::close(peer);
    return request;
}

}  // namespace docent::testing
