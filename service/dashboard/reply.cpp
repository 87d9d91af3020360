#include "service/dashboard/reply.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "checks/model/json_text.hpp"
#include "service/messages/messages.hpp"

namespace docent::dashboard {

namespace {

constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

}  // namespace

http::Response json_reply(const nlohmann::json& body) {
    return {.body = checks::json_text(body) + "\n"};
}

http::Response refusal(int status, std::string key, std::map<std::string, std::string> args) {
    return http::error_response(status, messages::plain({.key = std::move(key), .args = std::move(args)}));
}

http::Response finished(const http::Request& request, http::Response response) {
    response.headers.insert({{"Content-Security-Policy", std::string(kContentPolicy)},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Referrer-Policy", "no-referrer"},
                             {"Cache-Control", "private, no-cache"},
                             {"Vary", "Authorization"}});
    if (response.status != 200) return response;
    const std::string tag = fmt::format("\"{}\"", checks::digest({response.body}));
    response.headers["ETag"] = tag;
    const std::string held = request.header("if-none-match");
    if (held == "*" || held.contains(tag)) {
        response.status = 304;
        response.body.clear();
    }
    return response;
}

}  // namespace docent::dashboard
