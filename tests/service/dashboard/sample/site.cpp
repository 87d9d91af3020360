#include "tests/service/dashboard/sample/site.hpp"

#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/http/health.hpp"
#include "tests/service/dashboard/sample/data.hpp"

namespace docent::testing {

Site::Site(const std::filesystem::path& original) {
    if (!original.empty()) {
        write_file(scratch.folder / "copy.db", read_file(original));
        scratch.database = storage::Database::open(scratch.folder / "copy.db", scratch.clock).value();
    }
    scratch.clock.set(storage::SystemClock().now());  // The page draws its charts up to the browser's today.
    dashboard::install(features, {.settings = settings, .database = *scratch.database, .github = *app_});
    features.routes.append_range(http::health_routes(*scratch.database));
    server_ = http::Server::start("127.0.0.1", 0, features.routes).value();
}

std::string Site::url() const {
    return fmt::format("http://127.0.0.1:{}", server_->port());
}

github::HttpResponse Site::get(const std::string& target, const github::Headers& headers) const {
    return github::Transport(url()).send({.target = target, .headers = headers}).value();
}

nlohmann::json Site::get_json(const std::string& target, const github::Headers& headers) const {
    const github::HttpResponse response = get(target, headers);
    if (response.status != 200)
        throw std::runtime_error(fmt::format("{}: {} {}", target, response.status, response.body));
    return nlohmann::json::parse(response.body);
}

Samples::Samples() {
    scratch.database->write(fill_with_samples);
}

int Samples::total(const std::string& list) const {
    return get_json(kTensors + list)["total"];
}

}  // namespace docent::testing
