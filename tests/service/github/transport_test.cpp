#include "service/github/transport.hpp"

#include <cstdlib>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "checks/system/process/authorities.hpp"
#include "service/github/proxy.hpp"
#include "tests/e2e/support/child.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::github {
namespace {

/// `openssl s_server` on loopback, with a certificate that it made itself for `name`.
class TlsServer {
public:
    explicit TlsServer(const std::string& name) {
        setenv("no_proxy", "127.0.0.1", 1);
        const std::string openssl = testing::tools_dir() / "bin/openssl";
        const std::string key = folder_ / "key.pem";
        testing::Child request(
            {openssl, "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
             "-subj", "/CN=test", "-addext", "subjectAltName=" + name, "-keyout", key, "-out", certificate()},
            {}, folder_ / "log");
        REQUIRE(request.wait() == 0);
        server_.emplace(std::vector<std::string>{openssl, "s_server", "-www", "-accept", address_, "-key",
                                                 key, "-cert", certificate()},
                        testing::Variables(), folder_ / "log");
        testing::wait_until("the TLS server",
                            [&] { return testing::read_file(folder_ / "log").contains("ACCEPT"); });
    }

    [[nodiscard]] std::filesystem::path certificate() const { return folder_ / "certificate.pem"; }

    [[nodiscard]] std::expected<HttpResponse, HttpFailure> get(const TransportOptions& options) const {
        return Transport("https://" + address_, options).send({.target = "/"});
    }

private:
    testing::TempDir folder_;
    testing::ReservedPort port_;
    std::string address_ = fmt::format("127.0.0.1:{}", port_.number());
    std::optional<testing::Child> server_;
};

TEST_CASE("a server is spoken to only if its certificate is trusted") {
    const TlsServer server("IP:127.0.0.1");
    CHECK(server.get({.ca_file = server.certificate()}).value().status == 200);
    const HttpFailure failure = server.get({}).error();
    CHECK(failure.reason.contains("verification failed"));
    CHECK_FALSE(failure.maybe_sent);
}

TEST_CASE("a trusted certificate for another host is refused") {
    const TlsServer server("DNS:other.invalid");
    CHECK(server.get({.ca_file = server.certificate()}).error().reason.contains("hostname"));
}

TEST_CASE("the system's authorities are trusted, unless SSL_CERT_FILE names others") {
    const TlsServer server("IP:127.0.0.1");
    setenv("SSL_CERT_FILE", server.certificate().c_str(), 1);
    CHECK(server.get({}));
    unsetenv("SSL_CERT_FILE");
    CHECK(testing::read_file(checks::process::system_ca_file()).contains("BEGIN CERTIFICATE"));
}

TEST_CASE("HTTPS_PROXY and NO_PROXY are read as git reads them") {
    const auto way_to = [](const char* origin, const char* proxy, const char* exempt = "none.invalid") {
        setenv("https_proxy", proxy, 1);
        setenv("no_proxy", exempt, 1);
        const auto found = proxy_for(origin);
        unsetenv("https_proxy");
        return found ? fmt::format("{} {} {} {}", found->host, found->port, found->user, found->password)
                     : "direct";
    };
    const char* const api = "https://api.github.invalid";
    CHECK(way_to(api, "http://me:p%40ss@gate.invalid:3128/") == "gate.invalid 3128 me p@ss");
    CHECK(way_to(api, "gate.invalid") == "gate.invalid 1080  ");
    CHECK(way_to(api, "http://[::1]:8080", "hub.invalid") == "::1 8080  ");
    for (const char* exempt : {"*", "a.invalid, GitHub.invalid", ".github.invalid", "api.github.invalid"})
        CHECK(way_to(api, "gate.invalid", exempt) == "direct");
    CHECK(way_to("http://127.0.0.1:80", "gate.invalid") == "direct");
    CHECK(way_to(api, "socks5://gate.invalid:1080") == "direct");
}

TEST_CASE("a request to a closed port cannot have been seen") {
    const testing::ReservedPort port;
    const auto reply = Transport(fmt::format("http://127.0.0.1:{}", port.number())).send({"POST", "/"});
    CHECK_FALSE(reply.error().maybe_sent);
}

}  // namespace
}  // namespace docent::github
