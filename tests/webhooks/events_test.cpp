#include "webhooks/events.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace docent::webhooks {
namespace {

using nlohmann::json;

/// `fields` are JSON members, which join those that every delivery has.
std::expected<Event, std::string> parse(std::string_view name, std::string_view fields) {
    json payload =
        json::parse(R"({"installation": {"id": 5000000000}, "sender": {"id": 2, "login": "someone"},
                                   "repository": {"id": 3, "full_name": "example/shapes", "private": false}})");
    payload.update(json::parse(fmt::format("{{{}}}", fields)));
    return parse_event(name, payload.dump());
}

TEST_CASE("a pull request from a deleted fork and a deleted account is read") {
    const Event event = parse("pull_request", R"("action": "closed", "pull_request": {
        "number": 7, "user": null, "body": null, "labels": null, "merged_at": "2024-08-10T08:00:00+08:00",
        "head": {"repo": null, "sha": "0123456789012345678901234567890123456789"}})")
                            .value();
    const PullRequest& pull = event.as<PullRequestEvent>()->pull;
    CHECK(event.installation_id == 5'000'000'000);
    CHECK(event.owner == "example");
    CHECK(pull.author.login == "ghost");
    CHECK(pull.head.repository_id == 0);
    CHECK(pull.head.sha.size() == 40);
    CHECK(pull.merged_at == std::chrono::sys_days(std::chrono::year(2024) / 8 / 10));
}

TEST_CASE("an edit tells an empty former body from an unchanged one") {
    const auto previous = [](std::string_view changes) {
        return parse("issues", fmt::format(R"("issue": {{"number": 1}}, "changes": {})", changes))
            .value()
            .as<IssueEvent>()
            ->previous;
    };
    CHECK(previous(R"({"body": {"from": null}})").body == "");
    CHECK(previous(R"({"title": {"from": "Old"}})").title == "Old");
    CHECK_FALSE(previous(R"({"title": {"from": "Old"}})").body);
    CHECK_FALSE(previous("null").title);
}

TEST_CASE("an event without what identifies it names the field") {
    CHECK(
        parse("issue_comment", R"("issue": {"number": 1}, "comment": null)").error().contains("comment.id"));
    CHECK(parse("issues", R"("issue": {"number": "1"})").error().contains("issue.number"));
    CHECK(parse("issues", R"("issue": {"number": 4294967297})").error().contains("issue.number"));
    CHECK(parse("issues", R"("issue": {"number": 1}, "repository": null)").error().contains("repository"));
}

TEST_CASE("names that go into URLs and git commands must be what they claim") {
    CHECK_FALSE(parse("check_suite", R"("check_suite": {"head_sha": "--upload-pack=x"})"));
    for (const char* name : {"../app", "a/..", "a/b/c", "a/b?c", "a"}) {
        CAPTURE(name);
        CHECK_FALSE(
            parse("repository", fmt::format(R"("repository": {{"id": 3, "full_name": "{}"}})", name)));
    }
    CHECK(parse("repository", R"("repository": {"id": 3, "full_name": "a_b/.github"})"));
}

TEST_CASE("a repository is private unless GitHub says otherwise") {
    CHECK_FALSE(parse("repository", "").value().repository->is_private);
    CHECK(parse("repository", R"("repository": {"id": 3, "full_name": "a/b", "private": null})")
              .value()
              .repository->is_private);
}

TEST_CASE("an installation's repositories are added when it is made and removed when it is deleted") {
    const auto event_of = [](std::string_view action) {
        return parse("installation", fmt::format(R"("action": "{}", "repository": null,
            "installation": {{"id": 1, "account": {{"slug": "enterprise"}}}},
            "repositories": [null, {{"id": 3, "full_name": "a/b"}}])",
                                                 action))
            .value();
    };
    CHECK(event_of("created").as<InstallationEvent>()->added.size() == 1);
    CHECK(event_of("deleted").as<InstallationEvent>()->removed.size() == 1);
    CHECK(event_of("suspend").as<InstallationEvent>()->added.empty());
    CHECK(event_of("created").owner == "enterprise");
}

TEST_CASE("a form body reads like a JSON one") {
    CHECK(parse_event("ping", "payload=%7B%22action%22%3A%22a+b%2b%E5%A5%BD100%%22%7D&other=1")
              .value()
              .action == "a b+好100%");
    CHECK_FALSE(parse_event("ping", "payload=%7"));
}

TEST_CASE("malformed JSON is an error that quotes none of it") {
    for (const char* body :
         {"", "{", "secret", "[]", "null", "{\"secret\": \"\xFF\"}", "{\"secret\": 1e999}", "{} secret"}) {
        CAPTURE(body);
        CHECK_FALSE(parse_event("ping", body).error().contains("secret"));
    }
    CHECK(parse_event("ping", "\xEF\xBB\xBF{}\r\n"));
}

TEST_CASE("nesting is refused past its limit, and brackets in text do not count") {
    const auto nested = [](std::size_t depth) {
        return parse_event("ping",
                           "{\"a\":" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}");
    };
    CHECK(nested(kMaxJsonDepth));
    CHECK(nested(kMaxJsonDepth + 1).error().contains("nested"));
    CHECK(nested(1'000'000).error().contains("nested"));
    CHECK(parse_event("ping", json{{"a\\", "\"" + std::string(1000, '[')}}.dump()));
}

}  // namespace
}  // namespace docent::webhooks
