#include "service/github/session.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "service/github/refusal.hpp"

namespace docent::github {
namespace {

constexpr int kMaxRedirects = 3;
constexpr int kAttempts = 3;
constexpr std::chrono::milliseconds kFirstPause{100};

HttpRequest with_headers(HttpRequest request, const std::string& token) {
    request.headers = {{"Accept", "application/vnd.github+json"},
                       {"User-Agent", "docent"},
                       {"X-GitHub-Api-Version", "2022-11-28"}};
    if (!token.empty()) request.headers["Authorization"] = "Bearer " + token;
    if (!request.body.empty()) request.headers["Content-Type"] = "application/json";
    return request;
}

Error rate_limited(const HttpRequest& request, int status, std::chrono::seconds wait) {
    return {.kind = Error::Kind::retry,
            .status = status,
            .message = describe(request, fmt::format("rate limited for {} s", wait.count())),
            .retry_after = wait};
}

bool is_breakdown(const Error& error) {
    return error.kind != Error::Kind::permanent && error.status != 401 && error.retry_after.count() == 0;
}

}  // namespace

Result<HttpResponse> Session::call(HttpRequest request, const Scope& scope, Pace pace,
                                   const std::stop_token& stop) {
    if (throttle_.blocked_for().count() == 0 && !throttle_.wait_to_write(pace, stop)) {
        return std::unexpected(error_of(request, HttpFailure{.reason = "stopped"}));
    }
    return follow(std::move(request), scope, stop);
}

Result<HttpResponse> Session::call_repeatable(const HttpRequest& request, const Scope& scope,
                                              const std::stop_token& stop) {
    for (int attempt = 1;; ++attempt) {
        auto response = follow(request, scope, stop);
        if (response || !is_breakdown(response.error())) return response;
        response.error().kind = Error::Kind::retry;
        const auto next_try = std::chrono::steady_clock::now() + kFirstPause * attempt * attempt;
        if (attempt == kAttempts || !pause_until(next_try, stop)) return response;
    }
}

Result<HttpResponse> Session::follow(HttpRequest request, const Scope& scope, const std::stop_token& stop) {
    std::string_view root = server_.api.target;
    // Enterprise Server has it at /api/graphql, beside /api/v3.
    if (request.target == kGraphqlPath && root.ends_with("/v3")) root.remove_suffix(3);
    request.target.insert(0, root);
    for (int redirects = 0;; ++redirects) {
        auto response = exchange(request, scope, stop);
        // A token can be revoked before it expires. The second exchange has a new one.
        if (response && response->status == 401) response = exchange(request, scope, stop);
        if (!response || response->status / 100 == 2) return response;

        auto target = redirect_target(*response);
        if (!target && request.expects_redirect && response->status == 302) return response;
        if (!target || redirects == kMaxRedirects) return std::unexpected(error_of(request, *response));
        request.target = std::move(*target);
    }
}

Result<HttpResponse> Session::exchange(HttpRequest request, const Scope& scope, const std::stop_token& stop) {
    if (const auto wait = throttle_.blocked_for(); wait.count() > 0) {
        return std::unexpected(rate_limited(request, 0, wait));
    }
    const auto bearer = token(scope, stop);
    if (!bearer) return std::unexpected(bearer.error());

    request = with_headers(std::move(request), *bearer);
    auto response = server_.transport.send(request, stop);
    if (!response) return std::unexpected(error_of(request, response.error()));
    spdlog::debug("{}", describe(request, std::to_string(response->status)));
    if (throttle_.observe(*response)) {
        const auto wait = std::max(throttle_.blocked_for(), std::chrono::seconds(1));
        return std::unexpected(rate_limited(request, response->status, wait));
    }
    if (response->status == 401) discard(*bearer);
    return std::move(*response);
}

/// A renamed repository redirects. The token goes along, so the new place must be in the same API.
std::optional<std::string> Session::redirect_target(const HttpResponse& response) const {
    if (response.status != 301 && response.status != 302 && response.status != 307 &&
        response.status != 308) {
        return std::nullopt;
    }
    const std::string location = response.header("location");
    const bool relative = location.starts_with('/') && !location.starts_with("//");
    const auto url = parse_url(relative ? server_.api.origin + location : location);
    if (!url || url->origin != server_.api.origin || !url->target.starts_with(server_.api.target + "/")) {
        return std::nullopt;
    }
    return url->target;
}

Result<std::string> Session::token(const Scope& scope, const std::stop_token& stop) {
    // Held while fetching, so that a burst of calls asks for one token.
    const std::scoped_lock lock(token_mutex_);
    Token& token = tokens_[scope];
    if (server_.options.now() >= token.renew_at) {
        auto fresh = source_(scope, stop);
        if (!fresh) return std::unexpected(fresh.error());
        token = std::move(*fresh);
    }
    return token.value;
}

void Session::forget_tokens() {
    const std::scoped_lock lock(token_mutex_);
    tokens_.clear();
}

void Session::discard(const std::string& token) {
    const std::scoped_lock lock(token_mutex_);
    // They are revoked together, and git cannot say so of its own.
    if (std::ranges::contains(tokens_ | std::views::values, token, &Token::value)) tokens_.clear();
}

}  // namespace docent::github
