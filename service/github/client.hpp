// Calls GitHub's REST API as the App or as one of its installations.
//
//     auto app = App::create(options).value();                  // one for the process
//     Client client = app->installation(event.installation_id, stop);
//     auto pull = get_pull(client, "owner/name", 12);           // readers.hpp
//     auto sent = client.send("POST", "/repos/owner/name/issues/12/comments", {{"body", text}});
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/github/error.hpp"
#include "service/github/transport.hpp"

namespace docent::github {

/// Stands for the GraphQL endpoint, wherever the server has it.
inline constexpr std::string_view kGraphqlPath = "/graphql";

struct Options {
    std::string api_url = "https://api.github.com";  ///< Enterprise Server: "https://HOST/api/v3".
    std::string web_url = "https://github.com";
    std::string app_id;       ///< The App's id or client id.
    std::string private_key;  ///< PEM. Both are empty only in `docent setup`, before the App exists.
    std::string token;        ///< An Actions job's, which `App::anonymous` then sends.
    /// Between two writes of one installation, as GitHub asks. See Pace.
    std::chrono::milliseconds write_interval{1000};
    TransportOptions transport;
    /// Decides when tokens expire and rate limits end.
    std::function<std::chrono::system_clock::time_point()> now = std::chrono::system_clock::now;
};

/// What GitHub last said of an installation's hourly allowance.
struct Allowance {
    int limit = 0;
    int remaining = 0;
    std::chrono::sys_seconds resets_at;
};

/// What git needs to fetch a repository. Pass the token through the environment, never as an argument.
struct GitAccess {
    std::string url;    ///< Holds no secret.
    std::string token;  ///< The password of the user "x-access-token".
};

enum class Pace {
    Steady,  ///< A write waits until `write_interval` after the one before.
    Urgent   ///< It may take a turn that has not come yet. The writes after it wait that much longer.
};

class Session;

/// One identity's view of the API. Cheap to copy, thread-safe, and valid as long as its App.
///
/// A path starts at the API's root and is already encoded (url.hpp): "/repos/owner/name/pulls?state=all".
/// Tokens are fetched, cached and replaced as needed, each with no more permissions than its request needs
/// (scope.hpp). A renamed repository is followed. A read is tried three times. A write waits its turn, and is
/// never sent twice if it may have been saved. While a rate limit lasts, calls fail at once with the time
/// that is left. A stop request ends any wait.
class Client {
public:
    /// Its tokens reach no other repository, and it makes no write that `admit_write` refuses.
    [[nodiscard]] Client within(std::int64_t repository_id,
                                std::function<Result<void>()> admit_write = {}) const;

    [[nodiscard]] Result<nlohmann::json> get(std::string_view path) const;

    /// The items of every page. `key` names the array where the reply wraps it, as in "check_runs".
    [[nodiscard]] Result<std::vector<nlohmann::json>> list(std::string_view path,
                                                           std::string_view key = {}) const;

    /// Like `list`, but fetches no further page once `visit` returns false.
    [[nodiscard]] Result<void> for_each(std::string_view path, std::string_view key,
                                        const std::function<bool(const nlohmann::json&)>& visit) const;

    /// A file that the API redirects to. Its host is another, and never sees the token.
    [[nodiscard]] Result<std::string> download(std::string_view path, std::size_t max_bytes) const;

    /// A POST that only reads, as a GraphQL query does.
    [[nodiscard]] Result<nlohmann::json> ask(std::string_view path, const nlohmann::json& body) const;

    /// POST, PATCH, PUT or DELETE. A null `body` sends none, and a reply without one reads as null.
    /// Invalid UTF-8 in the body becomes U+FFFD.
    [[nodiscard]] Result<nlohmann::json> send(std::string_view method, std::string_view path,
                                              const nlohmann::json& body) const;

    /// For installations. Git cannot tell us that a token was revoked, so read something first.
    [[nodiscard]] Result<GitAccess> git_access(std::string_view repository) const;

private:
    friend class App;
    Client(Session& session, std::stop_token stop, Pace pace = Pace::Steady)
        : session_(&session), stop_(std::move(stop)), pace_(pace) {}

    Session* session_;
    std::stop_token stop_;
    Pace pace_;
    std::int64_t repository_id_ = 0;
    std::function<Result<void>()> admit_write_;
};

/// The App's credentials, connections, tokens and limits. Thread-safe.
class App {
public:
    /// Fails, with a sentence for the operator, on a bad URL or key. Makes no request.
    [[nodiscard]] static std::expected<std::unique_ptr<App>, std::string> create(Options options);
    ~App();
    App(const App&) = delete;
    App& operator=(const App&) = delete;

    [[nodiscard]] Client installation(std::int64_t id, std::stop_token stop = {}, Pace pace = Pace::Steady);
    /// A token keeps the permissions that it was made with, although the installation may get more.
    void forget_tokens(std::int64_t installation_id);
    /// Signed with the App's key, for "/app/..." routes.
    [[nodiscard]] Client as_app(std::stop_token stop = {});
    /// Not as the App: for the manifest flow, or with Options::token.
    [[nodiscard]] Client anonymous(std::stop_token stop = {});

    /// The author of everything docent posts, "SLUG[bot]". Asked for once.
    [[nodiscard]] Result<std::string> bot_login(std::stop_token stop = {});

    /// By installation id.
    [[nodiscard]] std::map<std::int64_t, Allowance> allowances() const;

private:
    struct State;
    explicit App(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace docent::github
