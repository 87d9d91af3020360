#include "service/operations/setup/flow.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

#include "service/github/url.hpp"
#include "service/messages/messages.hpp"
#include "service/operations/setup/credentials.hpp"
#include "service/operations/setup/pages.hpp"

namespace docent::operations {

namespace {

using Kind = checks::Failure::Kind;

std::string random_secret() {
    std::array<unsigned char, 20> bytes{};
    if (RAND_bytes(bytes.data(), bytes.size()) != 1)
        throw std::runtime_error("the system has no random numbers");
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool proves(const http::Request& request, const std::string& parameter, const std::string& secret) {
    const auto given = request.query.find(parameter);
    return given != request.query.end() && given->second.size() == secret.size() &&
           CRYPTO_memcmp(given->second.data(), secret.data(), secret.size()) == 0;
}

}  // namespace

SetupFlow::SetupFlow(AppPlan plan, config::ServerSettings settings, std::filesystem::path settings_file,
                     github::Client anonymous)
    : plan_(std::move(plan)),
      settings_(std::move(settings)),
      settings_file_(std::move(settings_file)),
      anonymous_(std::move(anonymous)),
      link_secret_(random_secret()),
      state_(random_secret()) {}

std::vector<http::Route> SetupFlow::routes() {
    return {{.path = "/setup", .handle = [this](const http::Request& request) { return show_form(request); }},
            {.path = "/setup/done",
             .handle = [this](const http::Request& request) { return complete(request); }}};
}

std::string SetupFlow::local_url() const {
    std::string host = settings_.host == "0.0.0.0" || settings_.host == "::" ? "localhost" : settings_.host;
    if (host.contains(':')) host = fmt::format("[{}]", host);
    return fmt::format("http://{}:{}", host, settings_.port);
}

std::string SetupFlow::public_link() const {
    return fmt::format("{}/setup?key={}", plan_.public_url, link_secret_);
}

std::string SetupFlow::local_link() const {
    return fmt::format("{}/setup?key={}&local=1", local_url(), link_secret_);
}

std::string SetupFlow::install_url(const github::NewApp& app) const {
    // Enterprise Server, whose API is under its own host, has its Apps' pages at another path.
    const bool enterprise_server = settings_.github_api_url.ends_with("/api/v3");
    return fmt::format("{}/{}/{}/installations/new", settings_.github_url,
                       enterprise_server ? "github-apps" : "apps", github::encode(app.slug));
}

http::Response SetupFlow::show_form(const http::Request& request) {
    if (!proves(request, "key", link_secret_)) return notice_page(403, {.key = "setup.wrong-link"});
    const std::scoped_lock lock(mutex_);
    if (ending_) return notice_page(410, {.key = "setup.over"});
    const std::string owner =
        plan_.organisation.empty() ? "" : "/organizations/" + github::encode(plan_.organisation);
    const std::string action =
        fmt::format("{}{}/settings/apps/new?state={}", settings_.github_url, owner, state_);
    const std::string way_back = request.query.contains("local") ? local_url() : plan_.public_url;
    return form_page({.key = "setup.introduction",
                      .args = {{"url", plan_.public_url + "/webhook"},
                               {"pushing", plan_.pushes ? "setup.pushes" : "setup.does-not-push"}}},
                     action, manifest_for(plan_, way_back + "/setup/done"));
}

http::Response SetupFlow::complete(const http::Request& request) {
    if (!proves(request, "state", state_) || !request.query.contains("code")) {
        return notice_page(403, {.key = "setup.wrong-link"});
    }
    const std::scoped_lock lock(mutex_);
    if (ending_) return notice_page(410, {.key = "setup.over"});
    const auto app = github::convert_manifest(anonymous_, request.query.at("code"));
    if (!app)
        return notice_page(502, {.key = "setup.not-converted", .args = {{"reason", app.error().message}}});
    ending_ = keep(*app);
    ended_.notify_all();
    return *ending_ ? done_page(**ending_, install_url(*app)) : notice_page(500, ending_->error().message);
}

checks::Result<checks::Message> SetupFlow::keep(const github::NewApp& app) const {
    if (app.id == 0 || app.owner.empty() || app.private_key.empty() || app.webhook_secret.empty()) {
        return checks::fail(Kind::Ours, "setup.incomplete");
    }
    if (const auto stored = store_credentials(settings_file_, app, settings_, plan_.guests); !stored) {
        return checks::fail(Kind::Ours, "setup.not-stored",
                            {{"app", app.slug}, {"reason", messages::plain(stored.error().message)}});
    }
    return checks::Message{
        .key = "setup.done",
        .args = {{"app", app.slug}, {"file", settings_file_.string()}, {"url", install_url(app)}}};
}

checks::Result<checks::Message> SetupFlow::wait(std::chrono::milliseconds limit) {
    std::unique_lock lock(mutex_);
    if (!ended_.wait_for(lock, limit, [this] { return ending_.has_value(); })) {
        ending_ = checks::fail(Kind::Passing, "setup.expired");
    }
    return *ending_;
}

}  // namespace docent::operations
