// One identity's conversation with GitHub: its token, its limits, and what is done about each reply.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>

#include "service/github/client.hpp"
#include "service/github/scope.hpp"
#include "service/github/throttle.hpp"
#include "service/github/url.hpp"

namespace docent::github {

/// What all sessions share.
struct Server {
    explicit Server(Options chosen, Url api_root)
        : options(std::move(chosen)), api(std::move(api_root)), transport(api.origin, options.transport) {}

    Options options;
    Url api;
    Transport transport;
};

struct Token {
    std::string value;  ///< Empty for no credentials.
    std::chrono::system_clock::time_point renew_at;
};

/// Thread-safe.
class Session {
public:
    using TokenSource = std::function<Result<Token>(const Scope&, const std::stop_token&)>;

    Session(Server& server, TokenSource source)
        : server_(server), source_(std::move(source)), throttle_(server.options) {}

    /// Paces a write, and gives a successful reply or an error. `request.target` starts at the API's root.
    [[nodiscard]] Result<HttpResponse> call(HttpRequest request, const Scope& scope, Pace pace,
                                            const std::stop_token& stop);

    /// For a request that does no harm when repeated: it is not paced, and is tried again after a breakdown.
    [[nodiscard]] Result<HttpResponse> call_repeatable(const HttpRequest& request, const Scope& scope,
                                                       const std::stop_token& stop);

    [[nodiscard]] Result<std::string> token(const Scope& scope, const std::stop_token& stop);
    void forget_tokens();

    [[nodiscard]] const Options& options() const { return server_.options; }
    [[nodiscard]] std::optional<Allowance> allowance() const { return throttle_.allowance(); }

private:
    [[nodiscard]] Result<HttpResponse> follow(HttpRequest request, const Scope& scope,
                                              const std::stop_token& stop);
    [[nodiscard]] Result<HttpResponse> exchange(HttpRequest request, const Scope& scope,
                                                const std::stop_token& stop);
    [[nodiscard]] std::optional<std::string> redirect_target(const HttpResponse& response) const;
    void discard(const std::string& token);

    Server& server_;
    TokenSource source_;
    Throttle throttle_;
    std::mutex token_mutex_;
    std::map<Scope, Token> tokens_;
};

}  // namespace docent::github
