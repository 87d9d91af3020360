// The other suites prove little unless the fake refuses what GitHub refuses.
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "service/github/readers.hpp"
#include "tests/e2e/support/fake_github.hpp"
#include "webhooks/events.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

std::string numbered_lines(std::string_view first, std::string_view last) {
    return fmt::format("{}\n{}\n{}\n", first, fmt::join(std::views::iota(2, 30), "\n"), last);
}

struct Scene {
    FakeGitHub fake;
    Repo repo = fake.create_repository("example/strict", {{"a.txt", numbered_lines("1", "30")}});
    int pull = repo.open_pull("newcomer", "Two hunks", {{"a.txt", numbered_lines("one", "thirty")}});
    std::string head = repo.thread(pull).head;
    std::unique_ptr<github::App> app = github::App::create(fake.client_options()).value();
    github::Client client = app->installation(repo.installation());

    int post(std::string_view path, const json& body) const {
        const auto reply = client.send("POST", fmt::format("/repos/example/strict/{}", path), body);
        return reply ? 200 : reply.error().status;
    }

    int comment_on(json anchor) const {
        anchor.emplace("path", "a.txt");
        anchor.emplace("body", "Remark");
        return post("pulls/1/reviews",
                    {{"commit_id", head}, {"event", "COMMENT"}, {"body", "Review"}, {"comments", {anchor}}});
    }
};

TEST_CASE_FIXTURE(Scene, "the fake refuses a review unless every comment lies in one hunk") {
    CHECK(comment_on({{"line", 15}}) == 422);
    CHECK(comment_on({{"start_line", 2}, {"line", 29}}) == 422);
    CHECK(comment_on({{"start_line", 2}, {"line", 2}}) == 422);
    CHECK(comment_on({{"path", "b.txt"}, {"line", 1}}) == 422);
    CHECK(comment_on({{"line", 1}, {"body", std::string(65537, 'x')}}) == 422);
    CHECK(repo.thread(pull).reviews.empty());

    CHECK(comment_on({{"start_line", 1}, {"line", 4}}) == 200);
    CHECK(repo.thread(pull).line_comments.size() == 1);
    CHECK(github::list_review_comments(client, "example/strict", pull).value().at(0).line == 4);
    CHECK(github::list_reviews(client, "example/strict", pull).value().at(0).commit == head);
    CHECK(fake.take_breaches().empty());
}

TEST_CASE_FIXTURE(Scene, "the fake records each request that departs from GitHub's description") {
    const auto breaches = [&](std::string_view path, const json& body) {
        return post(path, body) == 422 && fake.take_breaches().size() == 1;
    };
    const json annotation{{"path", "a.txt"},
                          {"start_line", 1},
                          {"end_line", 1},
                          {"annotation_level", "notice"},
                          {"message", "m"}};
    const auto run_with = [&](std::size_t annotations) {
        return json{
            {"name", "docent"},
            {"head_sha", head},
            {"output", {{"title", "t"}, {"summary", "s"}, {"annotations", json(annotations, annotation)}}}};
    };
    CHECK(breaches("issues/1/comments", {{"body", 1}}));
    CHECK(breaches("issues/1/comments", {{"body", "text"}, {"colour", "red"}}));
    CHECK(breaches("issues/1/comments?colour=red", {{"body", "text"}}));
    CHECK(breaches("no-such-route", nullptr));
    CHECK(breaches("check-runs", {{"name", "docent"}}));
    CHECK(breaches("check-runs", run_with(51)));
    CHECK(post("check-runs", run_with(50)) == 200);
}

TEST_CASE_FIXTURE(Scene, "every delivery of the fake fits GitHub's description and docent's parser") {
    const ReservedPort nobody;
    fake.connect(nobody.number(), "secret");
    REQUIRE(post("check-runs",
                 {{"name", "docent"},
                  {"head_sha", head},
                  {"conclusion", "success"},
                  {"actions", {{{"label", "Again"}, {"description", "Again"}, {"identifier", "again"}}}}}) ==
            200);
    for (const char* button : {"run", "suite", "again"}) repo.rerun(pull, button);
    for (const int number : {repo.open_issue("maintainer", "Board", "Text"),
                             repo.open_pull("newcomer", "Draft", {{"b", ""}}, "", true)}) {
        repo.edit_title(number, "maintainer", "Title");
        repo.edit_body(number, "maintainer", "Body");
        repo.add_label(number, "label");
        const auto comment = repo.comment(number, "newcomer", "Hello");
        repo.edit_comment(comment, "Hello again");
        repo.delete_comment(comment);
        repo.close(number);
        repo.reopen(number);
    }
    repo.mark_ready(3);
    repo.push(pull, {{"link", File::link("/")}});
    repo.delete_fork(pull);
    repo.review(pull, "maintainer");
    repo.merge(pull);
    repo.rename("renamed");
    for (const bool on : {true, false}) {
        repo.set_private(on);
        repo.set_archived(on);
        repo.suspend(on);
    }
    fake.create_repository("other/first", {{"a", ""}}).remove();
    repo.transfer("other");
    repo.uninstall();
    fake.drain_deliveries();

    CHECK(fmt::to_string(fmt::join(fake.take_breaches(), "\n")) == "");
    std::set<std::string> events;
    for (const Delivery& delivery : fake.deliveries()) {
        CAPTURE(delivery.event);
        CHECK(webhooks::parse_event(delivery.event, fake.payload(delivery.guid).dump()).value().action ==
              delivery.action);
        events.insert(delivery.event);
    }
    CHECK(events.size() == 10);
}

}  // namespace
}  // namespace docent::testing
