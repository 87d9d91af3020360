#include "service/http/server.hpp"

#include <atomic>
#include <cerrno>
#include <optional>
#include <system_error>
#include <thread>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <spdlog/spdlog.h>

// httplib's backlog of 5 makes a burst of deliveries wait seconds for their connections.
#define CPPHTTPLIB_LISTEN_BACKLOG 1024
// How often an idle connection's thread wakes. Stopping does not depend on it.
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 900000
#include <httplib.h>

#include "service/http/connections.hpp"

namespace docent::http {
namespace {

constexpr std::size_t kMaxConnections = 900;  // Below the usual limit of 1,024 open files.
/// Bodies are held before their signature can be checked, so anyone can make docent hold them.
constexpr std::size_t kMaxBytesHeld = 8 * kMaxBodyBytes;
/// Longer than a proxy keeps an idle connection, so that it never sends a delivery into a closing one.
constexpr time_t kIdleSeconds = 130;
constexpr time_t kSilenceSeconds = 10;
constexpr std::size_t kMaxRequestsPerConnection = 100'000;

void fill_in(Response from, httplib::Response& to) {
    to.status = from.status;
    for (const auto& [name, value] : from.headers) {
        to.set_header(name, value);
    }
    if (!from.body.empty()) {
        to.set_content(std::move(from.body), from.content_type);
    }
}

/// Why a request is turned away on its headers alone, if it is.
std::optional<Response> refusal_of(const httplib::Request& request) {
    if (request.has_header("Transfer-Encoding")) {
        return error_response(411, "send Content-Length, not Transfer-Encoding");
    }
    if (request.has_header("Content-Encoding") || request.is_multipart_form_data()) {
        return error_response(415, "compressed and multipart bodies are not accepted");
    }
    std::uint64_t length = 0;
    if (request.get_header_value_count("Content-Length") > 1 ||
        !absl::SimpleAtoi(request.get_header_value("Content-Length", "0"), &length)) {
        return error_response(400, "Content-Length is not one number");
    }
    if (length > kMaxBodyBytes) {
        return error_response(413, "the body is larger than 25 MiB");
    }
    if (length > 0 && request.method != "POST") {
        return error_response(405, "only POST takes a body");
    }
    return std::nullopt;
}

Request request_from(const httplib::Request& from) {
    Request request{.method = from.method,
                    .path = from.path,
                    .parameters = {from.path_params.begin(), from.path_params.end()}};
    for (const auto& [name, value] : from.params) {
        const auto [entry, is_new] = request.query.emplace(name, value);
        if (!is_new) entry->second += "," + value;
    }
    for (const auto& [name, value] : from.headers) {
        request.headers.emplace(absl::AsciiStrToLower(name), value);
    }
    return request;
}

Response answer(const Route& route, const Request& request) {
    try {
        return route.handle(request);
    } catch (const std::exception& error) {
        spdlog::error("{} {} failed: {}", request.method, route.path, error.what());
        return error_response(500, "internal error");
    }
}

/// Runs each task at once. The only task is to hand a new socket to Connections.
class Inline final : public httplib::TaskQueue {
    bool enqueue(std::function<void()> task) override {
        task();
        return true;
    }
    void shutdown() override {}
};

}  // namespace

class Server::State final : public httplib::Server {
public:
    explicit State(std::vector<Route> routes) : routes_(std::move(routes)) {
        new_task_queue = [] { return new Inline; };
        set_tcp_nodelay(true);
        set_payload_max_length(kMaxBodyBytes);
        // In place of httplib's SO_REUSEPORT, with which a second instance would bind in silence.
        set_socket_options([](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
        set_default_headers({{"X-Content-Type-Options", "nosniff"}});
        set_pre_routing_handler(screen);
        set_expect_100_continue_handler([](const auto& request, auto& response) {
            return screen(request, response) == HandlerResponse::Handled ? response.status : 100;
        });
        set_error_handler([](const httplib::Request&, httplib::Response& response) {
            if (response.body.empty()) {
                fill_in(error_response(response.status, httplib::status_message(response.status)), response);
            }
            return HandlerResponse::Handled;
        });
        for (const Route& route : routes_) {
            add(route);
        }
    }

    ~State() override { stop(); }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    [[nodiscard]] bool open(const std::string& host, int port) {
        port_ = port == 0 ? bind_to_any_port(host) : port;
        if (port == 0 ? port_ < 0 : !bind_to_port(host, port)) {
            return false;
        }
        listener_ = std::jthread([this] { listen_after_bind(); });
        wait_until_ready();
        return true;
    }

    [[nodiscard]] int port() const { return port_; }

private:
    static HandlerResponse screen(const httplib::Request& request, httplib::Response& response) {
        std::optional<Response> refusal = refusal_of(request);
        if (!refusal) {
            return HandlerResponse::Unhandled;
        }
        fill_in(std::move(*refusal), response);
        return HandlerResponse::Handled;
    }

    void add(const Route& route) {
        if (route.method == Method::Get) {
            Get(route.path, [&route](const httplib::Request& request, httplib::Response& response) {
                fill_in(answer(route, request_from(request)), response);
            });
            return;
        }
        Post(route.path, [this, &route](const httplib::Request& request, httplib::Response& response,
                                        const httplib::ContentReader& read) {
            fill_in(answer_post(route, request_from(request), read), response);
        });
    }

    Response answer_post(const Route& route, Request request, const httplib::ContentReader& read) {
        bool crowded = false;
        const bool whole = read([&](const char* data, std::size_t size) {
            request.body.append(data, size);
            crowded = (bytes_held_ += size) > kMaxBytesHeld;
            return !crowded;
        });
        Response response = whole ? answer(route, request)
                                  : error_response(crowded ? 503 : 400, "the body could not be read");
        bytes_held_ -= request.body.size();
        return response;
    }

    /// httplib's public API never shows a connection's socket. Without it, the quietest connection could not
    /// make room for a new one, a slow client would hold up the stop, and a refused body would be read.
    bool process_and_close_socket(socket_t socket) override {
        connections_.adopt(socket, [this, socket](const std::function<void()>& served) {
            httplib::detail::process_server_socket(svr_sock_, socket, kMaxRequestsPerConnection, kIdleSeconds,
                                                   kSilenceSeconds, 0, kSilenceSeconds, 0,
                                                   [&](httplib::Stream& stream, bool last, bool& closed) {
                                                       const bool usable = serve_one(stream, last, closed);
                                                       served();
                                                       return usable;
                                                   });
        });
        return true;
    }

    /// False if the connection must end. After a request that was malformed or refused, nobody can tell
    /// where the next one starts.
    bool serve_one(httplib::Stream& stream, bool last, bool& closed) {
        bool framed = false;
        const auto prepare = [&](httplib::Request& request) {
            request.ranges.clear();
            framed = !refusal_of(request);
            request.body_consumed_ = !framed;  // Or httplib would decode a refused body in order to skip it.
        };
        return process_request(stream, "", 0, "", 0, last, closed, prepare) && framed;
    }

    std::vector<Route> routes_;
    std::atomic<std::size_t> bytes_held_ = 0;
    int port_ = 0;
    Connections connections_{kMaxConnections};
    std::jthread listener_;
};

std::expected<std::unique_ptr<Server>, std::string> Server::start(const std::string& host, int port,
                                                                  std::vector<Route> routes) {
    auto state = std::make_unique<State>(std::move(routes));
    errno = 0;
    if (!state->open(host, port)) {
        return std::unexpected(errno == 0 ? "Unknown host" : std::generic_category().message(errno));
    }
    return std::unique_ptr<Server>(new Server(std::move(state)));
}

Server::Server(std::unique_ptr<State> state) : state_(std::move(state)) {}

Server::~Server() = default;

int Server::port() const {
    return state_->port();
}

}  // namespace docent::http
