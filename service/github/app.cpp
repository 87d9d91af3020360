#include <mutex>
#include <optional>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/app_key.hpp"
#include "service/github/client.hpp"
#include "service/github/refusal.hpp"
#include "service/github/registration.hpp"
#include "service/github/session.hpp"
#include "webhooks/fields.hpp"

namespace docent::github {
namespace {

constexpr std::chrono::minutes kJwtUse{5};
/// A token lasts an hour. The rest is for a git fetch that starts with it. Counting on our own clock is
/// right even when that clock disagrees with GitHub's `expires_at`.
constexpr std::chrono::minutes kInstallationTokenUse{45};

std::expected<Url, std::string> root_url(std::string_view text) {
    auto url = parse_url(text);
    if (!url || url->target.contains('?')) {
        // The text is not repeated, since it may hold a password.
        return std::unexpected("GitHub's URLs must have the form https://HOST or https://HOST/api/v3.");
    }
    while (url->target.ends_with('/')) url->target.pop_back();
    return *url;
}

/// What is left of `scope` for an installation that has only these permissions.
Scope granted_part(Scope scope, const nlohmann::json& granted) {
    for (auto& [name, level] : scope.permissions) {
        if (const std::string held = webhooks::text_field(granted, name); held.empty() || held == "read")
            level = held;
    }
    std::erase_if(scope.permissions, [](const auto& permission) { return permission.second.empty(); });
    scope.permissions["metadata"] = "read";  // To ask for none is to ask for all.
    return scope;
}

}  // namespace

struct App::State {
    State(Options options, Url api, std::optional<AppKey> app_key)
        : server(std::move(options), std::move(api)), key(std::move(app_key)) {}

    [[nodiscard]] Result<Token> jwt() const {
        if (!key) return std::unexpected(Error{.message = "the App has no private key"});
        const auto now = server.options.now();
        return Token{key->sign_jwt(server.options.app_id, now), now + kJwtUse};
    }

    [[nodiscard]] Result<Token> installation_token(std::int64_t id, const Scope& scope,
                                                   const std::stop_token& stop) {
        auto token = ask_for_token(id, scope, stop);
        // The request that needs a permission which is lacking is then refused in words that name it.
        if (!token && token.error().status == 422) {
            token = Client(app, stop)
                        .get(fmt::format("/app/installations/{}", id))
                        .and_then([&](const nlohmann::json& installation) {
                            return ask_for_token(
                                id, granted_part(scope, webhooks::field(installation, "permissions")), stop);
                        });
        }
        // A removed installation answers 404, which must not read as "there is no such file or PR".
        if (!token && token.error().not_found()) token.error().status = 403;
        // The repository has only just joined the installation, or has left it and an event will say so.
        if (!token && token.error().status == 422) {
            token.error().kind = Error::Kind::retry;
            token.error().status = 0;
        }
        return token;
    }

    [[nodiscard]] Result<Token> ask_for_token(std::int64_t id, const Scope& scope,
                                              const std::stop_token& stop) {
        nlohmann::json body{{"permissions", scope.permissions}};
        if (scope.repository_id != 0) body["repository_ids"] = nlohmann::json::array({scope.repository_id});
        const HttpRequest request{.method = "POST",
                                  .target = fmt::format("/app/installations/{}/access_tokens", id),
                                  .body = body.dump()};
        const auto response = app.call_repeatable(request, {}, stop);
        if (!response) return std::unexpected(response.error());
        std::string token =
            webhooks::text_field(webhooks::parse_json(response->body).value_or(nullptr), "token");
        if (token.empty()) return std::unexpected(error_of(request, HttpFailure{"the reply holds no token"}));
        return Token{std::move(token), server.options.now() + kInstallationTokenUse};
    }

    Server server;
    std::optional<AppKey> key;
    Session anonymous{server,
                      [this](const Scope&, const std::stop_token&) { return Token{server.options.token}; }};
    Session app{server, [this](const Scope&, const std::stop_token&) { return jwt(); }};

    std::mutex mutex;  ///< Guards what follows.
    std::map<std::int64_t, Session> installations;
    std::string bot_login;
};

std::expected<std::unique_ptr<App>, std::string> App::create(Options options) {
    auto api = root_url(options.api_url);
    const auto web = root_url(options.web_url);
    if (!api || !web) return std::unexpected(api ? web.error() : api.error());
    options.web_url = web->origin + web->target;

    std::optional<AppKey> key;
    if (!options.app_id.empty() || !options.private_key.empty()) {
        auto read = AppKey::from_pem(options.private_key);
        if (!read) return std::unexpected(read.error());
        key = std::move(*read);
    }
    return std::unique_ptr<App>(
        new App(std::make_unique<State>(std::move(options), std::move(*api), std::move(key))));
}

App::App(std::unique_ptr<State> state) : state_(std::move(state)) {}

App::~App() = default;

Client App::installation(std::int64_t id, std::stop_token stop, Pace pace) {
    const auto source = [state = state_.get(), id](const Scope& scope, const std::stop_token& caller) {
        return state->installation_token(id, scope, caller);
    };
    const std::scoped_lock lock(state_->mutex);
    return {state_->installations.try_emplace(id, state_->server, source).first->second, std::move(stop),
            pace};
}

void App::forget_tokens(std::int64_t installation_id) {
    installation(installation_id).session_->forget_tokens();
}

Client App::as_app(std::stop_token stop) {
    return {state_->app, std::move(stop)};
}

Client App::anonymous(std::stop_token stop) {
    return {state_->anonymous, std::move(stop)};
}

Result<std::string> App::bot_login(std::stop_token stop) {
    if (const std::scoped_lock lock(state_->mutex); !state_->bot_login.empty()) return state_->bot_login;
    return get_registration(as_app(std::move(stop))).transform([&](const Registration& registration) {
        const std::scoped_lock lock(state_->mutex);
        return state_->bot_login = registration.slug + "[bot]";
    });
}

std::map<std::int64_t, Allowance> App::allowances() const {
    const std::scoped_lock lock(state_->mutex);
    std::map<std::int64_t, Allowance> known;
    for (const auto& [id, session] : state_->installations) {
        if (const auto allowance = session.allowance()) known.emplace(id, *allowance);
    }
    return known;
}

}  // namespace docent::github
