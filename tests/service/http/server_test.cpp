#include "service/http/server.hpp"

#include <array>

#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "checks/system/disk/descriptor.hpp"

namespace docent::http {
namespace {

/// A bare socket to the test's own server, for requests that no client library would send.
class Wire {
public:
    explicit Wire(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket") {
        const sockaddr_in address{.sin_family = AF_INET,
                                  .sin_port = htons(static_cast<std::uint16_t>(port)),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
        REQUIRE(::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
    }

    void send(std::string_view bytes) const { socket_.write(bytes); }

    [[nodiscard]] std::string read_until_closed() const {
        std::string text;
        std::array<char, 4096> buffer{};
        for (ssize_t size = 0; (size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0)) > 0;) {
            text.append(buffer.data(), size);
        }
        return text;
    }

private:
    checks::disk::Descriptor socket_;
};

struct Serving {
    [[nodiscard]] std::string exchange(std::string_view request) const {
        const Wire wire(server->port());
        wire.send(request);
        return wire.read_until_closed();
    }

    [[nodiscard]] std::string get(std::string_view target) const {
        return exchange(fmt::format("GET {} HTTP/1.1\r\nX-Name: value\r\nConnection: close\r\n\r\n", target));
    }

    [[nodiscard]] std::string post(const std::string& body,
                                   std::string_view type = "application/json") const {
        return exchange(fmt::format(
            "POST /size HTTP/1.1\r\nConnection: close\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n{}",
            type, body.size(), body));
    }

    static Response describe(const Request& request) {
        return {.body = fmt::format("{}|{}|{}", request.parameters.at("name"), request.query.at("q"),
                                    request.header("x-name"))};
    }

    static Response measure(const Request& request) {
        return {.body = fmt::format("size {}", request.body.size())};
    }

    std::unique_ptr<Server> server =
        Server::start("127.0.0.1", 0,
                      {{.path = "/hello/:name", .handle = describe},
                       {.method = Method::Post, .path = "/size", .handle = measure}})
            .value();
};

TEST_CASE_FIXTURE(Serving, "a route gets its decoded parameters, query and headers") {
    CHECK(get("/hello/a%20b?q=%E4%B8%AD").ends_with("a b|中|value"));
    CHECK(get("/hello/a?q=1&q=2").ends_with("a|1,2|value"));
}

TEST_CASE_FIXTURE(Serving, "an unknown path and a route that throws are JSON errors") {
    CHECK(get("/nowhere").ends_with(R"({"error":{"message":"Not Found","status":404}})"));
    CHECK(get("/hello/no-query").ends_with(R"({"error":{"message":"internal error","status":500}})"));
}

TEST_CASE_FIXTURE(Serving, "a body of 25 MiB is taken, and one byte more is refused") {
    CHECK(post(std::string(kMaxBodyBytes, 'x')).ends_with("size 26214400"));
    CHECK(post(std::string(kMaxBodyBytes + 1, 'x')).starts_with("HTTP/1.1 413"));
}

TEST_CASE_FIXTURE(Serving, "a large form body reaches its route untouched") {
    CHECK(post(std::string(20'000, 'x'), "application/x-www-form-urlencoded").ends_with("size 20000"));
}

TEST_CASE_FIXTURE(Serving, "an unusual body is refused on its headers, and ends the connection") {
    const std::map<std::string, int> statuses{
        {"Transfer-Encoding: chunked", 411},
        {"Transfer-Encoding: gzip, chunked", 411},
        {"Content-Encoding: gzip\r\nContent-Length: 5", 415},
        {"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: 5", 415},
        {"Content-Length: -1", 400},
        {"Content-Length: 0\r\nContent-Length: 5", 400},
        {"Content-Length: 99999999999", 413},
        {"Expect: 100-continue\r\nContent-Length: 99999999999", 413}};
    for (const auto& [headers, status] : statuses) {
        CAPTURE(headers);
        const std::string reply = exchange(fmt::format(
            "POST /size HTTP/1.1\r\n{}\r\n\r\n0\r\n\r\nGET /hello/x?q=1 HTTP/1.1\r\n\r\n", headers));
        CHECK(reply.starts_with(fmt::format("HTTP/1.1 {}", status)));
        CHECK_FALSE(reply.contains("200 OK"));
    }
}

TEST_CASE_FIXTURE(Serving, "a second server on the same port is refused") {
    const auto second = Server::start("127.0.0.1", server->port(), {});
    REQUIRE_FALSE(second);
    CHECK(second.error() == "Address already in use");
}

TEST_CASE_FIXTURE(Serving, "500 idle or slow connections hold up neither a request nor the stop") {
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::max<rlim_t>(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 2048));
    ::setrlimit(RLIMIT_NOFILE, &files);
    std::vector<Wire> wires;
    for (int count = 0; count < 500; ++count) {
        wires.emplace_back(server->port()).send(count % 2 == 0 ? "" : "POST /size HTTP/1.1\r\nContent-Le");
    }
    CHECK(post("{}").ends_with("size 2"));
    server.reset();
    CHECK(wires.front().read_until_closed().empty());
}

}  // namespace
}  // namespace docent::http
