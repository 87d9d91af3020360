#include "service/github/transport.hpp"

#include <array>
#include <csignal>
#include <mutex>
#include <vector>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <httplib.h>

#include "checks/system/process/authorities.hpp"
#include "service/github/proxy.hpp"

namespace docent::github {
namespace {

constexpr std::size_t kMaxIdleConnections = 8;
/// Connecting cannot be interrupted, so this also bounds how long a stop request can take.
constexpr std::chrono::seconds kConnectTimeout{10};

using OpenClient = std::unique_ptr<httplib::Client>;

HttpFailure failure_of(httplib::Error error, bool through_proxy) {
    using enum httplib::Error;
    constexpr std::array kBeforeSending{Connection,      ConnectionTimeout,     SSLConnection,
                                        SSLLoadingCerts, SSLServerVerification, SSLServerHostnameVerification,
                                        InvalidHeaders};
    return {.reason = httplib::to_string(error) + (through_proxy ? ", through HTTPS_PROXY" : ""),
            .maybe_sent = !std::ranges::contains(kBeforeSending, error)};
}

}  // namespace

class Transport::Pool {
public:
    Pool(std::string origin, TransportOptions options)
        : origin_(std::move(origin)), options_(std::move(options)), proxy_(proxy_for(origin_)) {
        if (options_.ca_file.empty()) options_.ca_file = checks::process::system_ca_file();
    }

    [[nodiscard]] bool has_proxy() const { return proxy_.has_value(); }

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
        connection->set_payload_max_length(options_.max_reply_bytes);
        connection->set_keep_alive(true);
        connection->set_tcp_nodelay(true);
        connection->set_path_encode(false);
        connection->enable_server_certificate_verification(true);
        connection->enable_server_hostname_verification(true);
        connection->set_ca_cert_path(options_.ca_file);
        if (proxy_) {
            connection->set_proxy(proxy_->host, proxy_->port);
            connection->set_proxy_basic_auth(proxy_->user, proxy_->password);
        }
        return connection;
    }

    std::string origin_;
    TransportOptions options_;
    std::optional<Proxy> proxy_;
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
    // Without this, the library would send the proxy's password through the tunnel too.
    if (pool_->has_proxy()) outgoing.headers.emplace("Proxy-Authorization", "");

    OpenClient connection = pool_->take();
    httplib::Result result = [&] {
        const std::stop_callback interrupt(stop, [&] { connection->stop(); });
        return connection->send(outgoing);
    }();
    if (!result) return std::unexpected(failure_of(result.error(), pool_->has_proxy()));
    if (result.error() == httplib::Error::ProxyConnection)
        return std::unexpected(HttpFailure{.reason = fmt::format("HTTPS_PROXY answered {}", result->status)});
    pool_->give_back(std::move(connection));

    HttpResponse response{.status = result->status, .body = std::move(result->body)};
    for (const auto& [name, value] : result->headers)
        response.headers.emplace(absl::AsciiStrToLower(name), value);
    return response;
}

}  // namespace docent::github
