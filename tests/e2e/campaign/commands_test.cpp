#include <doctest/doctest.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

TEST_CASE_FIXTURE(Project, "editing a sign-up claims what was added and gives up what was struck") {
    open_board();
    const auto comment = repo.comment(1, "user-n", "【报名】：A-1");
    CHECK(task("A-1") == "claimed user-n");
    CHECK(repo.thread(1).comments.front().reactions == std::vector<std::string>{"+1"});
    repo.edit_comment(comment, "【报名】：~~A-1~~、A-2");
    CHECK(task("A-1") == "open");
    CHECK(task("A-2") == "claimed user-n");
    CHECK(repo.thread(1).said().empty());
}

TEST_CASE("a refusal says why") {
    Project project("max_claims: 1");
    project.open_board();
    CHECK(project.say("user-n", "【报名】：9-3").contains("`/claim A-1, A-3~A-5`"));
    CHECK(project.say("user-n", "/claim Z-9").contains("`Z-9`"));
    CHECK(project.say("user-n", "/claim A-1 A-2").contains("limit"));
    CHECK(project.say("user-n", "/task done A-1").contains("write permission"));
    CHECK(project.say("user-n", "/report status").contains("`reports:`"));
    CHECK(project.say("maintainer", "/review").contains("only on a pull request"));
    CHECK(project.say("maintainer", "/task assign A-2 @nobody-at-all").contains("no user"));
    CHECK(project.task("A-1") == "claimed user-n");
}

TEST_CASE_FIXTURE(Project, "away from the board an id names its campaign, and a phrase is only talk") {
    open_board();
    const int other = repo.open_issue("user-n", "A question", "Hello");
    CHECK(say("user-n", "认领 A-1", other).empty());
    CHECK(say("user-n", "/claim A-1", other).contains("`typing:A-1`"));
    say("user-n", "/claim typing:A-1", other);
    CHECK(say("user-m", "/tasks @user-n", other).contains("`typing:A-1`"));
    say("maintainer", "/task assign A-1 @user-m\n/task done A-1\n/task defer A-2\n/task reopen A-2");
    CHECK(task("A-1") == "done user-m");
    CHECK(task("A-2") == "open");
}

TEST_CASE("a newcomer gets a hint and then the next step, in the repository's language and style of id") {
    Project project;
    project.repo.commit(
        {{".github/docent.yml", "languages: [en]\ncampaigns: [{id: docs, markers: ['[Docs'], issue: 1}]"}});
    project.open_board("maintainer", "| ID | File | Claimant |\n|-|-|-|\n| 27 | a.py | |\n| 28 | b.py | |\n");
    CHECK(project.say("user-n", "Hi! Can I take 27?").contains("`/claim 27`"));
    CHECK(project.task("27") == "open");
    const auto first = project.say("user-n", "/take #27");
    CHECK(first.contains("`[Docs][27] a.py`"));
    CHECK(first.contains("`docent review`"));
    CHECK(project.task("27") == "claimed user-n");
    CHECK(project.say("user-m", "I'd like to work on 27").contains("held by `user-n`"));
    CHECK(project.say("user-n", "/unclaim 27\n/claim #28").empty());
    const auto refusal = project.say("user-m", "/claim it");
    CHECK(refusal.contains("`/claim 1, 3~5`"));
    CHECK_FALSE(refusal.contains("报名"));
    CHECK(project.say("user-m", "/help").contains("`docs:27`"));

    const int other = project.repo.open_issue("user-m", "A bug", "Hello");
    CHECK(project.say("user-m", "/take\nCan I take 27?", other).empty());
    project.repo.commit(
        {{".github/docent.yml",
          "welcome: {claims: false}\ncampaigns: [{id: docs, markers: ['[Docs'], issue: 1}]"}});
    project.world.settle();
    CHECK(project.say("user-m", "/claim 27").empty());
    CHECK(project.task("27") == "claimed user-m");
}

TEST_CASE_FIXTURE(Project, "one person cannot flood an issue or use up the API allowance") {
    open_board();
    for (int count = 0; count < 32; ++count)
        repo.comment(1, "flooder", count < 10 ? "/help" : fmt::format("/claim Z-{}", count));
    world.settle();
    const auto said = repo.thread(1).said();
    CHECK(said.size() == 9);
    CHECK(said.back().body.contains("more than 30"));

    const auto requests = world.github.requests().size();
    CHECK(say("flooder", "/help").empty());
    CHECK(world.github.requests().size() == requests);
    CHECK(say("user-n", "/help").contains("`/claim IDS`"));
}

}  // namespace
}  // namespace docent::testing
