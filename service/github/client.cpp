#include "service/github/client.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/refusal.hpp"
#include "service/github/session.hpp"
#include "webhooks/fields.hpp"

namespace docent::github {
namespace {

using nlohmann::json;

/// A list that is longer than this is a Link header that goes in circles.
constexpr int kMaxPages = 1000;

/// A proxy can cut a reply short, or put a page of its own in its place.
Result<json> body_of(const HttpRequest& request, const Result<HttpResponse>& response) {
    if (!response) return std::unexpected(response.error());
    if (response->body.empty() && (request.method != "GET" || response->status == 204)) return json();
    return webhooks::parse_json(response->body).transform_error([&](const std::string& reason) {
        return error_of(request, HttpFailure{.reason = reason, .maybe_sent = true});
    });
}

}  // namespace

Client Client::within(std::int64_t repository_id, std::function<Result<void>()> admit_write) const {
    Client narrowed = *this;
    narrowed.repository_id_ = repository_id;
    narrowed.admit_write_ = std::move(admit_write);
    return narrowed;
}

Result<json> Client::get(std::string_view path) const {
    const HttpRequest request{.target = std::string(path)};
    return body_of(request,
                   session_->call_repeatable(request, scope_to_read(repository_id_, request), stop_));
}

Result<std::vector<json>> Client::list(std::string_view path, std::string_view key) const {
    std::vector<json> items;
    const auto done = for_each(path, key, [&](const json& item) {
        items.push_back(item);
        return true;
    });
    if (!done) return std::unexpected(done.error());
    return items;
}

Result<void> Client::for_each(std::string_view path, std::string_view key,
                              const std::function<bool(const json&)>& visit) const {
    const std::string first =
        path.contains("per_page=") ? std::string(path) : with_parameter(path, "per_page=100");
    HttpRequest request{.target = first};
    for (int pages = 0; pages < kMaxPages; ++pages) {
        const auto response =
            session_->call_repeatable(request, scope_to_read(repository_id_, request), stop_);
        const auto body = body_of(request, response);
        if (!body) return std::unexpected(body.error());
        // Taking this for an empty list would make callers post what is already there.
        const json& items = key.empty() ? *body : webhooks::field(*body, key);
        if (!items.is_array())
            return std::unexpected(error_of(request, HttpFailure{"the reply is not a list"}));
        if (!std::ranges::all_of(items, visit)) return {};

        const auto next = next_page(response->header("link"));
        if (!next) return {};
        request.target = with_parameter(first, *next);
    }
    return std::unexpected(Error{.message = describe(request, fmt::format("more than {} pages", kMaxPages))});
}

Result<std::string> Client::download(std::string_view path, std::size_t max_bytes) const {
    // Errors name this request, since the other's address is a secret for the minute that it lasts.
    const HttpRequest request{.target = std::string(path), .expects_redirect = true};
    const auto redirect = session_->call_repeatable(request, scope_to_read(repository_id_, request), stop_);
    if (!redirect) return std::unexpected(redirect.error());
    const auto url = parse_url(redirect->header("location"));
    const Options& options = session_->options();
    if (!url || (url->origin.starts_with("http:") && !options.api_url.starts_with("http:")))
        return std::unexpected(Error{.message = describe(request, "the reply leads to no https address")});

    TransportOptions limited = options.transport;
    limited.max_reply_bytes = max_bytes;
    auto file = Transport(url->origin, limited)
                    .send({.target = url->target, .headers = {{"User-Agent", "docent"}}}, stop_);
    if (!file) return std::unexpected(error_of(request, file.error()));
    if (file->status != 200)
        return std::unexpected(
            error_of(request, HttpFailure{fmt::format("its host answered {}", file->status)}));
    return std::move(file->body);
}

Result<json> Client::ask(std::string_view path, const json& body) const {
    const HttpRequest request{.method = "POST", .target = std::string(path), .body = body.dump()};
    return body_of(request,
                   session_->call_repeatable(request, scope_to_read(repository_id_, request), stop_));
}

Result<json> Client::send(std::string_view method, std::string_view path, const json& body) const {
    const HttpRequest request{
        .method = std::string(method),
        .target = std::string(path),
        .body = body.is_null() ? "" : body.dump(-1, ' ', false, json::error_handler_t::replace)};
    if (const auto admitted = admit_write_ ? admit_write_() : Result<void>(); !admitted)
        return std::unexpected(admitted.error());
    return body_of(request, session_->call(request, scope_to_write(repository_id_, request), pace_, stop_));
}

Result<GitAccess> Client::git_access(std::string_view repository) const {
    return session_->token(scope_to_fetch(repository_id_), stop_).transform([&](const std::string& token) {
        return GitAccess{
            .url = fmt::format("{}/{}.git", session_->options().web_url, encode_path(repository)),
            .token = token};
    });
}

}  // namespace docent::github
