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

TEST_CASE_FIXTURE(Project, "an edit that docent overwrote is recovered from its event") {
    open_board();
    const int hits = world.github.fault_hits();
    world.github.fail({.method = "PATCH", .path = "/issues/1$", .stall = true});
    repo.comment(1, "user-n", "/claim A-1");
    for (int tries = 0; tries < 1200 && world.github.fault_hits() == hits; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    repo.edit_body(1, "maintainer", "Welcome! " + std::string(kBoard) + "| 🔵A-4 | `pkg/d.txt` |  |  |\n");
    world.github.lift_faults();
    CHECK(task("A-4") == "open");
    CHECK(body().starts_with("Welcome! "));
    CHECK(body().contains("| 🙋A-1 | `pkg/a.txt` | 🙋@user-n |"));
    CHECK(body().contains("A-4"));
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

TEST_CASE_FIXTURE(Project, "a body near the limit is never cut") {
    const auto full = std::string(kBoard) + "\n" + std::string(65'400 - kBoard.size(), 'x');
    open_board("maintainer", full);
    CHECK(say("user-n", "/claim A-1").contains("https://docent.example/"));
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
