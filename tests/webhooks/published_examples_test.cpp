// Every delivery in npm's @octokit/webhooks-examples, for github.com and each Enterprise Server.
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"
#include "webhooks/events.hpp"

namespace docent::webhooks {
namespace {

using nlohmann::json;

void check_thread(const Issue& issue, const json& given) {
    CHECK(issue.number == given.at("number"));
    CHECK(issue.title == given.at("title").get<std::string>());
    CHECK(issue.author.id == given.at("user").at("id"));
    CHECK(issue.created_at > Time());
}

void check_detail(const Event& event, const json& payload) {
    if (const auto* pull = event.as<PullRequestEvent>()) {
        check_thread(pull->pull, payload.at("pull_request"));
        CHECK(pull->pull.head.sha == payload.at("pull_request").at("head").at("sha").get<std::string>());
    } else if (const auto* review = event.as<ReviewEvent>()) {
        CHECK(review->review.state == payload.at("review").at("state").get<std::string>());
    } else if (const auto* issue = event.as<IssueEvent>()) {
        check_thread(issue->issue, payload.at("issue"));
    } else if (const auto* comment = event.as<CommentEvent>()) {
        check_thread(comment->issue, payload.at("issue"));
        CHECK(comment->comment.body == payload.at("comment").at("body").get<std::string>());
    } else if (const auto* run = event.as<CheckRunEvent>()) {
        CHECK(run->run.pulls.size() == payload.at("check_run").at("pull_requests").size());
        CHECK(run->requested_action.empty() != payload.contains("requested_action"));
    } else if (const auto* suite = event.as<CheckSuiteEvent>()) {
        CHECK(suite->app_id == payload.at("check_suite").at("app").at("id"));
    } else if (const auto* push = event.as<PushEvent>()) {
        CHECK(push->after == payload.at("after").get<std::string>());
    } else if (event.as<InstallationEvent>() != nullptr) {
        CHECK(event.owner == payload.at("installation").at("account").at("login").get<std::string>());
    }
}

TEST_CASE("every published delivery is read") {
    const auto package = testing::binary_dir() / "npm/node_modules/@octokit/webhooks-examples";
    int count = 0;
    std::set<std::size_t> kinds;
    for (const auto& product : std::filesystem::directory_iterator(package)) {
        if (!product.is_directory()) continue;
        for (const json& hook : json::parse(testing::read_file(product.path() / "index.json"))) {
            const std::string name = hook.at("name");
            for (const json& payload : hook.at("examples")) {
                const auto event = parse_event(name, payload.dump());
                INFO(product.path().filename(), " ", name, " ", event ? event->action : event.error());
                REQUIRE(event);
                check_detail(*event, payload);
                kinds.insert(event->detail.index());
                ++count;
            }
        }
    }
    CHECK(count > 700);
    CHECK(kinds.size() == std::variant_size_v<decltype(Event::detail)>);
}

}  // namespace
}  // namespace docent::webhooks
