#include <chrono>
#include <thread>

#include <doctest/doctest.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

TEST_CASE_FIXTURE(Project, "a board is adopted untouched, and a maintainer's edits are taken in") {
    open_board();
    CHECK(task("A-3") == "in_review user-c");
    CHECK(repo.thread(1).edits == 0);
    edit("maintainer", "| 🔵A-1 | `pkg/a.txt` |  |  |",
         "| ~~🔵A-1~~ | `pkg/a.txt` |  |  |\n| 🔵A-4 | `pkg/d.txt` | @user-d |  |");
    CHECK(task("A-1").empty());
    CHECK(task("A-4") == "claimed user-d");
}

TEST_CASE_FIXTURE(Project, "an edit by the issue's author counts only if they are a maintainer") {
    open_board("user-x");
    edit("user-x", "| 🔵A-1 | `pkg/a.txt` |  |", "| ✅A-1 | `pkg/a.txt` | ✅@user-x |");
    CHECK(task("A-1") == "open");
    CHECK(body() == kBoard);
    edit("maintainer", "🔵A-2", "🟡A-2");
    CHECK(task("A-2") == "deferred");
}

/// Has user-n claim A-1, and returns once docent's write of that is held up at GitHub.
void stall_a_write(Project& project) {
    auto& github = project.world.github;
    const int hits = github.fault_hits();
    github.fail({.method = "PATCH", .path = "/issues/1$", .stall = true});
    project.repo.comment(1, "user-n", "/claim A-1");
    for (int tries = 0; tries < 1200 && github.fault_hits() == hits; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    REQUIRE(github.fault_hits() == hits + 1);
    REQUIRE(project.body() == kBoard);
}

TEST_CASE_FIXTURE(Project, "an edit that docent overwrote is recovered from its event") {
    open_board();
    stall_a_write(*this);
    repo.edit_body(1, "maintainer", "Welcome! " + std::string(kBoard) + "| 🔵A-4 | `pkg/d.txt` |  |  |\n");
    world.github.lift_faults();
    CHECK(task("A-4") == "open");
    CHECK(body().starts_with("Welcome! "));
    CHECK(body().contains("| 🙋A-1 | `pkg/a.txt` | 🙋@user-n |"));
    CHECK(body().contains("A-4"));
}

TEST_CASE("edits before and after a collision all stay, in whatever order their events come") {
    for (const int seed : {0, 1, 2, 5}) {
        CAPTURE(seed);
        Project project;
        project.open_board();
        stall_a_write(project);
        project.world.github.hold_deliveries();
        project.edit("maintainer", "Pick a task.", "Pick one task.");
        project.edit("maintainer", "pkg/a.txt", "pkg/first.txt");
        project.world.github.lift_faults();
        project.world.settle();
        REQUIRE(project.body().starts_with("Pick a task."));
        project.edit("maintainer", "| #900 |\n", "| #900 |\n| 🔵A-4 | `pkg/d.txt` |  |  |\n");
        project.world.github.release_deliveries(seed);
        CHECK(project.task("A-4") == "open");
        CHECK(project.body().starts_with("Pick one task."));
        CHECK(project.body().contains("| 🙋A-1 | `pkg/first.txt` | 🙋@user-n |"));
        CHECK(project.body().contains("A-4"));
        CHECK(project.repo.thread(1).said().empty());
    }
}

TEST_CASE_FIXTURE(Project, "saving an older copy changes its prose and undoes no claim or merge") {
    open_board();
    say("user-m", "/claim A-2");
    repo.merge(open_pull("user-n", "[Typing][A-1] Annotate"));
    REQUIRE(task("A-1") == "done user-n");
    for (const std::string greeting : {"Hello! ", "Hello again! "}) {
        repo.edit_body(1, "maintainer", greeting + std::string(kBoard));
        CHECK(task("A-1") == "done user-n");
        CHECK(task("A-2") == "claimed user-m");
        CHECK(body().starts_with(greeting));
        CHECK(body().contains("✅@user-n"));
    }
    REQUIRE(repo.thread(1).said().size() == 2);
    CHECK(repo.thread(1).said().back().body.contains("older copy"));

    edit("maintainer", "| 🙋A-2 | `pkg/b.py` | 🙋@user-m |", "| 🔵A-2 | `pkg/b.py` |  |");
    CHECK(task("A-2") == "open");
    repo.edit_body(1, "maintainer", "Hello again! " + std::string(kBoard));
    CHECK(task("A-1") == "open");
    CHECK(repo.thread(1).said().back().body.contains("`/task done A-1`"));
}

TEST_CASE_FIXTURE(Project, "a row that cannot be read is named until it is mended") {
    open_board("maintainer", std::string(kBoard) + "| 🔵A-2 | `pkg/twin.py` |  |  |\n");
    REQUIRE(repo.thread(1).said().size() == 1);
    CHECK(repo.thread(1).said().front().body.contains("pkg/twin.py"));
    edit("maintainer", "A-2 | `pkg/twin", "A-4 | `pkg/twin");
    CHECK(task("A-4") == "open");
    CHECK(repo.thread(1).said().empty());
}

TEST_CASE_FIXTURE(Project, "on a board with ids like 2-1, claims and titles name those and no ranges") {
    open_board("maintainer",
               "| ID | Claimant | PR |\n|-|-|-|\n| 1-1 | | |\n| 1-2 | | |\n| 1-3 | | |\n| 2-1 | | |\n");
    CHECK(say("user-n", "/claim 2-1, 1-1~1-2").empty());
    CHECK(task("2-1") == "claimed user-n");
    CHECK(task("1-2") == "claimed user-n");
    CHECK(repo.thread(open_pull("user-m", "[Typing][1-3] Annotate")).said().empty());
    CHECK(task("1-3") == "in_review user-m");
    CHECK(say("user-n", "/claim").contains("`/claim 1-1, 1-3~1-5`"));
}

TEST_CASE_FIXTURE(Project, "of claims at once the earliest wins, and the burst costs few writes") {
    open_board();
    world.github.hold_deliveries();
    for (const auto* login : {"user-m", "user-n", "user-o"}) repo.comment(1, login, "【报名】：A-1");
    repo.comment(1, "user-p", "/claim A-2");
    world.github.fail({.method = "PATCH", .path = "/issues/1$", .after_saving = true});
    world.github.release_deliveries(7, 3);
    CHECK(task("A-1") == "claimed user-m");
    CHECK(task("A-2") == "claimed user-p");
    CHECK(repo.thread(1).said().size() == 2);
    CHECK(repo.thread(1).edits <= 2);
}

TEST_CASE_FIXTURE(Project, "a board is written until GitHub refuses it, and is never cut") {
    open_board("maintainer", std::string(kBoard) + "\n" + std::string(262'125 - kBoard.size(), 'x'));
    CHECK(say("user-n", "/claim A-1").empty());
    const auto full = body();
    CHECK(full.contains("@user-n"));
    CHECK(say("user-m", "/claim A-2").contains("https://docent.example/"));
    CHECK(say("user-m", "/claim A-2").empty());
    CHECK(task("A-2") == "claimed user-m");
    CHECK(body() == full);
}

TEST_CASE_FIXTURE(Project, "renaming a person or the repository loses nothing") {
    open_board();
    say("old-name", "/claim A-1, A-2");
    world.github.rename_user("old-name", "new-name");
    repo.rename("renamed-project");
    CHECK(say("new-name", "A-2 放弃").empty());
    CHECK(task("A-1") == "claimed new-name");
    CHECK(task("A-2") == "open");
    CHECK_FALSE(body().contains("old-name"));
}

TEST_CASE("a board may be in a public sibling repository that allows it") {
    Project project;
    auto host = new_repository("", "example/community");
    project.repo.commit({{".github/docent.yml",
                          "welcome: {when: never}\ncampaigns: [{id: typing, markers: ['[Typing]'], issue: "
                          "example/community#1}]"}});
    host.open_issue("maintainer", "Tasks", kBoard);
    const int pull = project.open_pull("user-n", "[Typing][A-1] Annotate");
    CHECK(project.say("maintainer", "/sync", pull).contains("boards_for"));
    CHECK(project.task("A-1").empty());

    host.commit({{".github/docent.yml", "boards_for: [" + project.repo.full_name() + "]"}});
    project.world.say(host, 1, "user-m", "认领 A-2");
    CHECK(project.task("A-2") == "claimed user-m");
    CHECK(host.thread(1).body.contains(fmt::format("| 🚧@user-n | {}#{} |", project.repo.full_name(), pull)));

    host.set_private(true);
    project.world.settle();
    CHECK_FALSE(project.say("user-o", "/claim A-2", pull).contains("user-m"));
}

}  // namespace
}  // namespace docent::testing
