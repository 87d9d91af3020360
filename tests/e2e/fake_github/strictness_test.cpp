// The other suites prove little unless the fake refuses what GitHub refuses.
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "service/github/graphql.hpp"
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

TEST_CASE_FIXTURE(
    Scene, "the fake records a suggestion across a deleted line, and a query that GitHub's schema forbids") {
    const int other =
        repo.open_pull("newcomer", "One line less", {{"a.txt", numbered_lines("1\nnew", "30").erase(8, 2)}});
    const json comment{{"path", "a.txt"}, {"start_line", 3}, {"line", 4}, {"body", "```suggestion\nx\n```"}};
    CHECK(post("pulls/2/reviews", {{"commit_id", repo.thread(other).head},
                                   {"event", "COMMENT"},
                                   {"body", "Review"},
                                   {"comments", {comment}}}) == 422);
    CHECK(fake.take_breaches().at(0).contains("spans a deleted line"));
    for (const char* fields : {"colour", "reviewThreads { nodes { id } }"}) {
        const auto query = fmt::format(
            R"({{ repository(owner: "example", name: "strict") {{ pullRequest(number: 1) {{ {} }} }} }})",
            fields);
        CHECK_FALSE(client.ask(github::kGraphqlPath, {{"query", query}}));
        CHECK(fake.take_breaches().size() == 1);
    }
}

TEST_CASE_FIXTURE(Scene, "the fake takes a commit only where GitHub would") {
    github::NewCommit commit{.repository = "newcomer/strict",
                             .branch = "change-1",
                             .parent = head,
                             .headline = "Edit",
                             .files = {{"a.txt", "YQo="}}};
    int status = 403;
    SUBCASE("on a person's fork that allows edits") {
        status = 200;
    }
    SUBCASE("not without the permission") {
        repo.accept_only_needed();
    }
    SUBCASE("not if edits are not allowed") {
        repo.allow_edits(pull, false);
    }
    SUBCASE("not once the pull request is closed") {
        repo.close(pull);
    }
    SUBCASE("not to a workflow") {
        commit.files = {{".github/workflows/ci.yml", "YQo="}};
    }
    SUBCASE("not on an organisation's fork") {
        commit.parent = repo.thread(repo.open_pull_from("firm", "newcomer", {{"b", ""}})).head;
        commit.repository = "firm/strict";
        commit.branch = "change-2";
    }
    SUBCASE("not on a protected branch") {
        repo.protect_branch(pull);
        status = 422;
    }
    SUBCASE("not on a branch that has moved") {
        repo.push(pull, {{"b", ""}});
        status = github::kBranchMoved;
    }
    const auto made = github::commit_on_branch(client, commit);
    CHECK((made ? 200 : made.error().status) == status);
    CHECK((repo.file(pull, "a.txt") == "a\n") == made.has_value());
    if (made)
        CHECK(github::list_last_commits(client, "example/strict", pull).value().back().first_parent == head);
    CHECK(fake.take_breaches().empty());
}

TEST_CASE_FIXTURE(
    Scene, "review threads are listed past the first page, and resolved only with write access to contents") {
    const json comment{{"path", "a.txt"}, {"line", 1}, {"body", "Remark"}};
    REQUIRE(post("pulls/1/reviews", {{"commit_id", head},
                                     {"event", "COMMENT"},
                                     {"body", "Review"},
                                     {"comments", json(101, comment)}}) == 200);
    github::ReviewThread last = github::list_review_threads(client, "example/strict", pull).value().at(100);
    CHECK(last.first_comment == repo.thread(pull).line_comments.back().id);
    last.resolved = true;
    CHECK(github::set_resolved(client, {last}));
    repo.accept_only_needed();
    fake.revoke_tokens();
    last.resolved = false;
    CHECK(github::set_resolved(client, {last}).error().status == 403);
    CHECK(repo.thread(pull).line_comments.back().resolved);
}

TEST_CASE_FIXTURE(Scene, "a token reaches only the repositories and permissions that it was made for") {
    fake.create_repository("example/other", {{"a", ""}}, true);
    const auto token_for = [&](const json& wish) {
        return app->as_app().send(
            "POST", fmt::format("/app/installations/{}/access_tokens", repo.installation()), wish);
    };
    CHECK(token_for({{"permissions", {{"administration", "read"}}}}).error().status == 422);
    CHECK(token_for({{"repository_ids", {1}}}).error().status == 422);
    const std::string token =
        token_for({{"repository_ids", {repo.id()}}, {"permissions", {{"checks", "write"}}}})
            .value()
            .at("token");
    const auto status_of = [&](const std::string& path) {
        const github::Headers headers{{"Authorization", "Bearer " + token},
                                      {"User-Agent", "test"},
                                      {"X-GitHub-Api-Version", "2022-11-28"}};
        return github::Transport(fake.url())
            .send({.target = "/api/v3/repos/example/" + path, .headers = headers})
            .value()
            .status;
    };
    CHECK(status_of("strict") == 200);
    CHECK(status_of("strict/pulls/1") == 403);
    CHECK(status_of("other") == 404);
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
    REQUIRE(comment_on({{"line", 1}}) == 200);
    repo.edit_reply(repo.reply(repo.thread(pull).line_comments.at(0).id, "newcomer", "Why?"), "How?");
    repo.edit_review(pull, repo.review(pull, "maintainer"), "Good");
    repo.enqueue(pull);
    repo.merge(pull);
    repo.rename("renamed");
    for (const bool on : {true, false}) {
        repo.set_private(on);
        repo.set_archived(on);
        repo.suspend(on);
    }
    fake.create_repository("other/first", {{"a", ""}}).remove();
    repo.transfer("other");
    repo.accept_only_needed();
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
    CHECK(events.size() == 12);
}

}  // namespace
}  // namespace docent::testing
