#include "service/github/transport.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <vector>

#include <absl/strings/ascii.h>
#include <httplib.h>

namespace docent::github {
namespace {

constexpr std::size_t kMaxIdleConnections = 8;
/// Well above a page of a hundred large patches.
constexpr std::size_t kMaxReplyBytes = std::size_t{128} << 20;
/// Connecting cannot be interrupted, so this also bounds how long a stop request can take.
constexpr std::chrono::seconds kConnectTimeout{10};

using OpenClient = std::unique_ptr<httplib::Client>;

HttpFailure failure_of(httplib::Error error) {
    using enum httplib::Error;
    constexpr std::array kBeforeSending{Connection,      ConnectionTimeout,     SSLConnection,
                                        SSLLoadingCerts, SSLServerVerification, SSLServerHostnameVerification,
                                        InvalidHeaders};
    return {.reason = httplib::to_string(error), .maybe_sent = !std::ranges::contains(kBeforeSending, error)};
}

}  // namespace

std::filesystem::path system_ca_file() {
    if (const char* chosen = std::getenv("SSL_CERT_FILE"); chosen != nullptr && *chosen != '\0')
        return chosen;
    for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(bundle, ignored)) return bundle;
    }
    return {};
}

class Transport::Pool {
public:
    Pool(std::string origin, TransportOptions options)
        : origin_(std::move(origin)), options_(std::move(options)) {
        if (options_.ca_file.empty()) options_.ca_file = system_ca_file();
    }

    OpenClient take() {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty()) return create();
        OpenClient connection = std::move(idle_.back());
        idle_.pop_back();
        return connection;
    }

    void give_back(OpenClient connection) {
        const std::scoped_lock lock(mutex_);
        if (idle_.size() < kMaxIdleConnections) idle_.push_back(std::move(connection));
    }

private:
    [[nodiscard]] OpenClient create() const {
        auto connection = std::make_unique<httplib::Client>(origin_);
        connection->set_connection_timeout(std::min(options_.timeout, kConnectTimeout));
        connection->set_read_timeout(options_.timeout);
        connection->set_write_timeout(options_.timeout);
        connection->set_payload_max_length(kMaxReplyBytes);
        connection->set_keep_alive(true);
        connection->set_tcp_nodelay(true);
        connection->set_path_encode(false);
        connection->enable_server_certificate_verification(true);
        connection->enable_server_hostname_verification(true);
        connection->set_ca_cert_path(options_.ca_file);
        return connection;
    }

    std::string origin_;
    TransportOptions options_;
    std::mutex mutex_;
    std::vector<OpenClient> idle_;
};

Transport::Transport(std::string origin, TransportOptions options)
    : pool_(std::make_unique<Pool>(std::move(origin), std::move(options))) {
    // OpenSSL writes without MSG_NOSIGNAL, so a server that hangs up would end the process.
    std::signal(SIGPIPE, SIG_IGN);
}

Transport::~Transport() = default;

std::expected<HttpResponse, HttpFailure> Transport::send(const HttpRequest& request,
                                                         const std::stop_token& stop) {
    if (stop.stop_requested()) return std::unexpected(HttpFailure{.reason = "stopped"});
    httplib::Request outgoing;
    outgoing.method = request.method;
    outgoing.path = request.target;
    outgoing.headers.insert(request.headers.begin(), request.headers.end());
    outgoing.body = request.body;

    OpenClient connection = pool_->take();
    httplib::Result result = [&] {
        const std::stop_callback interrupt(stop, [&] { connection->stop(); });
        return connection->send(outgoing);
    }();
    if (!result) return std::unexpected(failure_of(result.error()));
    pool_->give_back(std::move(connection));

    HttpResponse response{.status = result->status, .body = std::move(result->body)};
    for (const auto& [name, value] : result->headers)
        response.headers.emplace(absl::AsciiStrToLower(name), value);
    return response;
}

}  // namespace docent::github
