#include "tests/e2e/support/world.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "tests/support/locations.hpp"
#include "webhooks/signature.hpp"

namespace docent::testing {
namespace {

using github::Headers;
using github::HttpRequest;
using github::HttpResponse;

constexpr std::size_t kLogBytesShown = 4000;

}  // namespace

World::World(const Variables& overrides) : settings(overrides), transport_(url(), {.timeout = kPatience}) {
    settings.insert({{"HOME", folder_.path()},
                     {"DOCENT_APP_ID", std::string(kAppId)},
                     {"DOCENT_PRIVATE_KEY_FILE", github.key_file()},
                     {"DOCENT_WEBHOOK_SECRET", std::string(kWebhookSecret)},
                     {"DOCENT_DASHBOARD_TOKEN", std::string(kDashboardToken)},
                     {"DOCENT_LISTEN", fmt::format("127.0.0.1:{}", port())},
                     {"DOCENT_DATA_DIR", data_dir()},
                     {"DOCENT_GITHUB_URL", github.url()},
                     {"DOCENT_GITHUB_API_URL", github.api_url()},
                     {"DOCENT_WRITE_INTERVAL_MS", "0"},
                     {"DOCENT_WRITES_PER_HOUR", "0"},
                     {"DOCENT_WATCH_SECONDS", "0"},
                     {"DOCENT_LATE_WRITE_MS", "20"},
                     {"DOCENT_RETRY_DELAY_MS", "20"}});
    github.connect(port(), kWebhookSecret);
    start();
}

void World::start() {
    service_.emplace(std::vector<std::string>{docent_binary(), "serve"}, settings, folder_ / "log");
    wait_until("docent to start", [this] {
        if (!service_->running()) fail("docent did not start");
        return get("/healthz").status == 200;
    });
}

int World::stop(int signal) {
    service_->signal(signal);
    return service_->wait();
}

CommandResult World::run(const std::vector<std::string>& arguments, const Variables& overrides) {
    std::vector<std::string> argv{docent_binary()};
    argv.insert(argv.end(), arguments.begin(), arguments.end());
    Variables variables = overrides;
    variables.insert(settings.begin(), settings.end());
    const TempDir scratch;
    const int exit_code = Child(argv, variables, scratch / "output").wait();
    return {exit_code, read_file(scratch / "output")};
}

bool World::idle() {
    if (!service_->running()) fail(fmt::format("docent ended with status {}", service_->wait()));
    // docent's own writes cause deliveries, so neither side is done unless both are.
    const int delivered = github.drain_deliveries();
    const HttpResponse ready = get("/readyz");
    if (ready.status == 0) return false;
    const auto queue = nlohmann::json::parse(ready.body).at("queue");
    if (queue.at("pending") != 0 || queue.at("running") != 0 || github.drain_deliveries() != delivered)
        return false;
    if (const auto breaches = github.take_breaches(); !breaches.empty()) {
        fail(fmt::format("GitHub's description was not kept to:\n{}", fmt::join(breaches, "\n")));
    }
    if (const int failed = queue.at("failed"); failed > std::exchange(failed_jobs_, failed))
        fail("a job failed for good");
    return true;
}

void World::settle() {
    wait_until("docent's queue to empty", [this] { return idle(); });
}

std::string World::say(Repo repo, int number, std::string_view author, std::string_view text) {
    const std::int64_t asked = repo.comment(number, author, text);
    settle();
    std::vector<std::string> replies;
    for (const Post& post : repo.thread(number).said()) {
        if (post.id > asked) replies.push_back(post.body);
    }
    return fmt::format("{}", fmt::join(replies, "\n"));
}

HttpResponse World::request(const HttpRequest& request) {
    return transport_.send(request).value_or(HttpResponse());
}

HttpResponse World::get(std::string_view target, const Headers& headers) {
    return request({.target = std::string(target), .headers = headers});
}

nlohmann::json World::get_json(std::string_view target, const Headers& headers) {
    const HttpResponse response = get(target, headers);
    if (response.status != 200)
        fail(fmt::format("GET {} answered {} {}", target, response.status, response.body));
    return nlohmann::json::parse(response.body);
}

int World::deliver(std::string_view event, std::string body, Headers headers) {
    headers.insert({{"Content-Type", "application/json"},
                    {"X-GitHub-Event", std::string(event)},
                    {"X-GitHub-Delivery", fmt::format("00000000-0000-4000-8000-{:012}", ++deliveries_)},
                    {"X-Hub-Signature-256", webhooks::signature_of(kWebhookSecret, body)}});
    return request({"POST", "/webhook", std::move(headers), std::move(body)}).status;
}

std::string World::url() const {
    return fmt::format("http://127.0.0.1:{}", port());
}

std::string World::log() const {
    return read_file(folder_ / "log");
}

void World::fail(std::string_view problem) const {
    const std::string whole = log();
    throw std::runtime_error(
        fmt::format("{}\ndocent's log ends:\n{}", problem,
                    whole.substr(whole.size() - std::min(whole.size(), kLogBytesShown))));
}

}  // namespace docent::testing
