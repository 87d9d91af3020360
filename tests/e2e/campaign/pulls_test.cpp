#include <algorithm>

#include <doctest/doctest.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

TEST_CASE("a task follows its pull request's title, reviews, closing and merge") {
    Project project("labels: [typing-campaign]");
    project.open_board();
    auto& repo = project.repo;
    const int pull = project.open_pull("user-n", "Annotate a");
    repo.edit_title(pull, "user-n", "[Typing][A-1] Annotate a");
    CHECK(project.task("A-1") == "in_review user-n");
    CHECK(std::ranges::contains(repo.thread(pull).labels, "typing-campaign"));
    repo.review(pull, "passer-by");
    CHECK(project.task("A-1") == "in_review user-n");
    repo.review(pull, "maintainer");
    CHECK(project.task("A-1") == "approved user-n");
    repo.close(pull);
    CHECK(project.task("A-1") == "open");
    CHECK(project.body() == kBoard);

    project.world.github.hold_deliveries();
    repo.reopen(pull);
    repo.merge(pull);
    project.world.github.release_deliveries(3, 2);
    CHECK(project.task("A-1") == "done user-n");
    CHECK(project.body().contains("| ✅A-1 | `pkg/a.txt` | ✅@user-n | #2 |"));
    CHECK(repo.thread(pull).said().empty());
}

TEST_CASE_FIXTURE(Project, "the status comment is edited in place, and goes when nothing is left to say") {
    open_board();
    say("user-m", "/claim A-2");
    const int pull = open_pull("user-n", "[Typing][A-2] Annotate b",
                               {{"pkg/b.py", "def f(x):\n    return x\n\n\ndef g() -> None: ...\n"}});
    const auto first = repo.thread(pull).said();
    REQUIRE(first.size() == 1);
    CHECK(first[0].body.contains("`user-m`"));
    CHECK(first[0].body.contains("(1): `f`"));

    say("user-m", "/unclaim A-2");
    const auto second = repo.thread(pull).said();
    REQUIRE(second.size() == 1);
    CHECK(second[0].id == first[0].id);
    CHECK_FALSE(second[0].body.contains("user-m"));

    repo.edit_title(pull, "user-n", "[Typing][A-2] Annotate b -part");
    world.settle();
    CHECK(repo.thread(pull).said().empty());
}

TEST_CASE_FIXTURE(Project, "editing a description back and forth brings no stream of status comments") {
    open_board();
    const int pull = open_pull("user-n", "[Typing][A-1] Annotate a");
    const auto said_after = [&](std::string_view description) {
        repo.edit_body(pull, "user-n", description);
        world.settle();
        return repo.thread(pull).said();
    };
    CHECK(said_after("No link.").size() == 1);
    CHECK(said_after("For #1.").empty());
    const auto id = said_after("No link.").at(0).id;
    CHECK(said_after("For #1.").at(0).body.contains("Nothing is left"));
    CHECK(said_after("No link.").at(0).id == id);
}

TEST_CASE_FIXTURE(Project, "an ignored remark does not come back under the name of a lesser rule") {
    const int pull = open_pull("user-n", "Annotate b", {{"pkg/b.py", "def f(x: dict[str]) -> None: ...\n"}});
    CHECK(repo.thread(pull).check().text.contains("generic-arity"));
    say("maintainer", "/ignore generic-arity", pull);
    CHECK(repo.thread(pull).check().conclusion == "success");
}

TEST_CASE_FIXTURE(Project, "/blocked-by tells the author once, when the other pull request merges") {
    open_board();
    const int first = open_pull("user-m", "Lay the ground");
    const int second = open_pull("user-n", "Build on it", {{"pkg/z.txt", "z\n"}});
    CHECK(say("user-o", "/blocked-by #2", second).contains("author"));
    CHECK(say("user-n", "/blocked-by #1", second).contains("not another pull request"));
    CHECK(say("user-n", "/blocked-by #2", second).empty());
    repo.merge(first);
    repo.add_label(first, "late");
    world.settle();
    const auto said = repo.thread(second).said();
    REQUIRE(said.size() == 3);
    CHECK(said.back().body.contains("@user-n, #2 has been merged"));
}

TEST_CASE("checks wait for /ok-to-test, and obey the campaign's preset, /ignore and /review") {
    Project project("preset: strict, goal: none", "run_examples: trusted");
    project.open_board();
    const int pull =
        project.open_pull("user-n", "[Typing][A-2] Annotate b",
                          {{"pkg/b.py", "def f(x: list) -> int:\n    return len(x)\n\n\nN: int = 'a'\n"}});
    const auto check = [&] { return project.repo.thread(pull).check(); };
    CHECK(check().text.contains("/ok-to-test"));
    CHECK(project.say("user-n", "/ok-to-test", pull).contains("maintainers"));
    project.say("maintainer", "/ok-to-test", pull);
    CHECK(check().conclusion == "failure");
    CHECK(check().text.contains("bare-generic"));

    CHECK(project.say("maintainer", "/ignore type-eror", pull).contains("`type-error`"));
    project.say("maintainer", "/ignore type-error", pull);
    CHECK_FALSE(check().text.contains("type-error"));
    const auto runs = project.repo.check_runs().size();
    project.say("user-n", "/review", pull);
    CHECK(project.repo.check_runs().size() == runs + 1);
}

}  // namespace
}  // namespace docent::testing
