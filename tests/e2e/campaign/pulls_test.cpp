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

TEST_CASE_FIXTURE(Project,
                  "Any neither clears a finding nor finishes a task, and a merge leaves the task in review") {
    open_board();
    const auto annotated = [](std::string_view type) {
        return Files{
            {"pkg/b.py",
             fmt::format(
                 "import typing\n\n\ndef f(x):\n    return x\n\n\ndef _g(n: {} = 1) -> None: ...\n\n\n"
                 "def h(on: typing.Any = False) -> None: ...\n",
                 type)}};
    };
    const int pull = open_pull("user-n", "[Typing][A-2] Annotate b", annotated("str"));
    const auto check = [&] { return repo.thread(pull).check(); };
    CHECK(check().conclusion == "failure");
    CHECK(check().title.contains("Task A-2: APIs left to annotate: 2"));
    for (const auto* type : {"typing.Any", "'typing.Any'"}) {
        repo.push(pull, annotated(type));
        world.settle();
        CHECK(check().conclusion == "failure");
        CHECK(check().text.contains("hides this finding"));
    }
    repo.push(pull, annotated("int"));
    world.settle();
    CHECK(check().conclusion == "success");

    repo.merge(pull);
    CHECK(task("A-2") == "in_review user-n");
    CHECK(repo.thread(pull).said().back().body.contains("`/task done A-2`"));
    say("maintainer", "/task done A-2", pull);
    repo.add_label(pull, "late");
    CHECK(task("A-2") == "done user-n");
}

TEST_CASE("under the goal new-examples, only an example that runs finishes the task") {
    Project project("goal: new-examples");
    project.open_board();
    const auto documented = [](std::string_view directive) {
        return Files{{"pkg/b.py",
                      fmt::format("def f(x):\n    \"\"\"\n    >>> f(1){}\n    1\n    \"\"\"\n    return x\n",
                                  directive)}};
    };
    const int pull = project.open_pull("user-n", "[Typing][A-2] Show f", documented("  # doctest: +SKIP"));
    CHECK(project.repo.thread(pull).check().title.starts_with("Task A-2: APIs left without an example: 1"));
    CHECK(project.repo.thread(pull).said().at(0).body.contains("(1): `f`"));
    project.repo.push(pull, documented(""));
    project.world.settle();
    CHECK(project.repo.thread(pull).check().title.starts_with("No problems found"));
    project.repo.merge(pull);
    CHECK(project.task("A-2") == "done user-n");
}

TEST_CASE_FIXTURE(Project, "a title that is edited after the merge counts only if a maintainer edited it") {
    open_board();
    const int pull = open_pull("user-n", "Annotate a");
    repo.merge(pull);
    repo.edit_title(pull, "user-n", "[Typing][A-1, A-2] Annotate a");
    repo.add_label(pull, "late");
    CHECK(task("A-1") == "open");
    CHECK(repo.thread(pull).said().at(0).body.contains("only if a maintainer"));
    repo.edit_title(pull, "maintainer", "[Typing][A-1] Annotate a");
    CHECK(task("A-1") == "done user-n");
    repo.edit_title(pull, "user-n", "[Typing][A-2] Annotate a");
    CHECK(task("A-1") == "done user-n");
    CHECK(task("A-2") == "open");
}

TEST_CASE("a title goes beyond max_claims only if a maintainer wrote it") {
    Project project("max_claims: 1");
    project.open_board();
    auto& repo = project.repo;
    const int pull = project.open_pull("user-n", "[Typing][A-1, A-2] Annotate");
    CHECK(project.task("A-1") == "in_review user-n");
    CHECK(project.task("A-2") == "open");
    CHECK(repo.thread(pull).said().at(0).body.contains("does not count for `A-2`"));
    SUBCASE("a merge does not lift the limit") {
        repo.merge(pull);
        repo.add_label(pull, "late");
        CHECK(project.task("A-1") == "done user-n");
        CHECK(project.task("A-2") == "open");
        CHECK(repo.thread(pull).said().back().body.contains("`/task done A-2`"));
    }
    SUBCASE("a maintainer's edit does") {
        repo.edit_title(pull, "maintainer", "[Typing][A-1, A-2] Annotate both");
        repo.merge(pull);
        CHECK(project.task("A-2") == "done user-n");
    }
}

TEST_CASE_FIXTURE(Project, "the check run's title names a new dependency that could not be checked") {
    const int pull = open_pull("user-n", "Use it",
                               {{"pkg/c.py", "import quillwort\n\n\ndef f() -> quillwort.Leaf: ...\n"}});
    CHECK(repo.thread(pull).check().title.contains("Not checked: uses of quillwort"));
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
