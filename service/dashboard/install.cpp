#include "service/dashboard/install.hpp"

#include <filesystem>

#include <nlohmann/json.hpp>

#include "embedded/page.hpp"
#include "service/dashboard/api.hpp"
#include "service/dashboard/earlier_pulls.hpp"
#include "service/dashboard/metrics.hpp"
#include "service/dashboard/reply.hpp"
#include "service/messages/catalogue.hpp"
#include "service/messages/messages.hpp"

namespace docent::dashboard {

namespace {

http::Route route_of(const Endpoint& endpoint, const worker::Services& services,
                     const runners::Fleet* fleet) {
    const auto answer = [services, endpoint, fleet](const http::Request& request) {
        const auto audience = audience_of(request.header("authorization"), services.settings);
        if (!audience) {
            http::Response refused = refusal(401, "api.wrong-token");
            refused.headers["WWW-Authenticate"] = "Bearer";
            return refused;
        }
        return services.database.read([&](const storage::Transaction& transaction) {
            return endpoint.answer(View(transaction, services.settings, *audience, fleet), request);
        });
    };
    return {.path = endpoint.path,
            .handle = [answer](const http::Request& request) { return finished(request, answer(request)); }};
}

Endpoint metrics_endpoint(const github::App& app) {
    return {.path = "/metrics", .answer = [&app](const View& view, const http::Request& /*request*/) {
                return http::Response{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                                      .body = metrics(view, app.allowances())};
            }};
}

http::Route fixed_route(std::string path, http::Response response) {
    return {.path = std::move(path),
            .handle = [response = std::move(response)](const http::Request& request) {
                return finished(request, response);
            }};
}

http::Route file_route(std::string_view name, std::string_view bytes) {
    static const std::map<std::filesystem::path, std::string> types{{".html", "text/html; charset=utf-8"},
                                                                    {".css", "text/css; charset=utf-8"},
                                                                    {".js", "text/javascript; charset=utf-8"},
                                                                    {".svg", "image/svg+xml"},
                                                                    {".json", "application/json"}};
    std::string path = "/page/" + std::string(name);
    if (name == "index.html") path = "/";
    if (name == "openapi.json") path = "/api/v1/openapi.json";
    return fixed_route(path, {.content_type = types.at(std::filesystem::path(name).extension()),
                              .body = std::string(bytes)});
}

/// The catalogue's `page.` entries by language, for the page to fill in.
nlohmann::json page_wording() {
    constexpr std::string_view kPrefix = "page.";
    nlohmann::json languages;
    for (const std::string& language : messages::known_languages()) {
        for (const std::string& key : messages::keys_starting_with(language, kPrefix)) {
            languages[language][key.substr(kPrefix.size())] = messages::wording(language, key).value_or(key);
        }
    }
    return languages;
}

}  // namespace

void install(worker::Features& features, const worker::Services& services, const runners::Fleet* fleet) {
    install_pull_lists(features);
    for (const Endpoint& endpoint : api_endpoints())
        features.routes.push_back(route_of(endpoint, services, fleet));
    features.routes.push_back(route_of(metrics_endpoint(services.github), services, fleet));
    for (const auto& [name, bytes] : embedded::page()) features.routes.push_back(file_route(name, bytes));
    features.routes.push_back(fixed_route("/page/wording.json", json_reply(page_wording())));
}

}  // namespace docent::dashboard
