// Runs deploy/Caddyfile with the real Caddy, on loopback, in front of docent's own HTTP server.
#include <atomic>
#include <csignal>
#include <future>
#include <thread>

#include <doctest/doctest.h>
#include <openssl/ssl.h>

#include "checks/system/process/process.hpp"
#include "checks/system/process/tools.hpp"
#include "service/http/server.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/loopback_listener.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent {
namespace {

using namespace std::chrono_literals;

class Proxy {
public:
    explicit Proxy(int upstream_port) {
        std::signal(SIGPIPE, SIG_IGN);
        checks::process::Command caddy{
            .argv = {checks::process::tool("caddy"), "run", "--config",
                     testing::source_dir() / "deploy/Caddyfile"},
            .environment = {{"HOME", home_.path()},
                            {"DOCENT_UPSTREAM", fmt::format("127.0.0.1:{}", upstream_port)},
                            {"DOCENT_PROXY_BIND", "127.0.0.1"}}};
        {
            const testing::LoopbackListener secure;
            const testing::LoopbackListener plain;
            port_ = secure.port();
            // For this name Caddy is its own certificate authority, and calls nobody.
            caddy.environment["DOCENT_DOMAIN"] = fmt::format("localhost:{}", port_);
            caddy.environment["DOCENT_PROXY_HTTP_PORT"] = std::to_string(plain.port());
        }
        running_ = std::jthread(
            [caddy](const std::stop_token& stop) { std::ignore = checks::process::run(caddy, stop); });
        for (int tries = 0; tries < 600 && !connect(); ++tries) std::this_thread::sleep_for(100ms);
    }

    /// The whole reply to a POST of `size` bytes over verified TLS. `midway` runs before the last is sent.
    [[nodiscard]] std::string post(std::size_t size, const std::function<void()>& midway = [] {}) const {
        const Connection connection = connect();
        REQUIRE(connection);
        const std::string request = fmt::format(
            "POST /webhook HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX-Hub-Signature-256: "
            "sha256=ab\r\n"
            "Content-Length: {}\r\n\r\n{}",
            size, std::string(size - 1, 'x'));
        BIO_write(connection.get(), request.data(), static_cast<int>(request.size()));
        midway();
        BIO_write(connection.get(), "x", 1);
        std::string reply;
        for (char byte = 0; BIO_read(connection.get(), &byte, 1) == 1;) reply += byte;
        return reply;
    }

private:
    using Connection = std::unique_ptr<BIO, decltype(&BIO_free_all)>;

    [[nodiscard]] Connection connect() const {
        const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()),
                                                                        SSL_CTX_free);
        SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
        SSL_CTX_load_verify_file(context.get(),
                                 (home_ / ".local/share/caddy/pki/authorities/local/root.crt").c_str());
        Connection connection(BIO_new_ssl_connect(context.get()), BIO_free_all);
        SSL* session = nullptr;
        BIO_get_ssl(connection.get(), &session);
        SSL_set_tlsext_host_name(session, "localhost");
        SSL_set1_host(session, "localhost");
        BIO_set_conn_hostname(connection.get(), fmt::format("127.0.0.1:{}", port_).c_str());
        if (BIO_do_handshake(connection.get()) != 1) connection.reset();
        return connection;
    }

    testing::TempDir home_;
    int port_ = 0;
    std::jthread running_;
};

TEST_CASE("the proxy ends TLS, and passes on whole bodies up to GitHub's limit") {
    std::atomic<int> arrived = 0;
    const auto describe = [&](const http::Request& request) {
        ++arrived;
        return http::Response{.body = fmt::format("{} bytes, signed {}", request.body.size(),
                                                  request.header("x-hub-signature-256"))};
    };
    const auto server = http::Server::start("127.0.0.1", 0, {{http::Method::Post, "/webhook", describe}});
    REQUIRE(server);
    const Proxy proxy((*server)->port());

    const std::string reply = proxy.post(6);
    CHECK(reply.contains("6 bytes, signed sha256=ab"));
    CHECK(reply.contains("Strict-Transport-Security"));
    CHECK(proxy.post(http::kMaxBodyBytes).contains(fmt::format("{} bytes", http::kMaxBodyBytes)));
    CHECK(proxy.post(http::kMaxBodyBytes + 1).substr(0, 12) == "HTTP/1.1 413");
    CHECK(arrived == 2);
}

TEST_CASE("the proxy does not call docent until a slow request is complete") {
    const testing::LoopbackListener upstream;
    const Proxy proxy(upstream.port());
    const std::string_view accepted = "HTTP/1.1 202 Accepted\r\nContent-Length: 0\r\n\r\n";
    std::future<std::optional<std::string>> received;
    std::ignore = proxy.post(100'000, [&] {
        CHECK_FALSE(upstream.answer(accepted, 500ms));
        received = std::async(std::launch::async, [&] { return upstream.answer(accepted, 60s); });
    });
    CHECK(received.get().value_or("").contains("Content-Length: 100000"));
}

}  // namespace
}  // namespace docent
