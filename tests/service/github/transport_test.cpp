#include "service/github/transport.hpp"

#include <cstdlib>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/e2e/support/child.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::github {
namespace {

/// `openssl s_server` on loopback, with a certificate that it made itself for `name`.
class TlsServer {
public:
    explicit TlsServer(const std::string& name) {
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
    CHECK(testing::read_file(system_ca_file()).contains("BEGIN CERTIFICATE"));
}

TEST_CASE("a request to a closed port cannot have been seen") {
    const testing::ReservedPort port;
    const auto reply = Transport(fmt::format("http://127.0.0.1:{}", port.number())).send({"POST", "/"});
    CHECK_FALSE(reply.error().maybe_sent);
}

}  // namespace
}  // namespace docent::github
