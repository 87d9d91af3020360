#include <doctest/doctest.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

std::string turn_on(Project& project, int pull) {
    return project.api(fmt::format("pulls?number={}", pull))["pulls"].at(0)["waits_for"];
}

TEST_CASE_FIXTURE(Project, "only a maintainer's review changes whom a pull request waits for") {
    const int pull = open_pull("user-n", "Add a note");
    repo.review(pull, "passer-by", "approved");
    CHECK(turn_on(*this, pull) == "reviewer");
    repo.review(pull, "another-passer-by", "changes_requested");
    CHECK(turn_on(*this, pull) == "reviewer");
    repo.review(pull, "maintainer", "changes_requested");
    CHECK(turn_on(*this, pull) == "author");
    repo.review(pull, "maintainer", "approved");
    CHECK(turn_on(*this, pull) == "maintainer");
}

TEST_CASE("pull requests from before the installation are shown, and not spoken to") {
    World& world = shared_world();
    Repo repo =
        new_repository("campaigns: [{id: typing, markers: ['[Typing]'], issue: 1}]", "earlier/project");
    world.settle();
    repo.uninstall();
    world.settle();
    repo.open_issue("maintainer", "Annotate the package", kBoard);
    const int waiting = repo.open_pull("user-early", "[Typing][A-1] Annotate a", {{"pkg/z.txt", "z\n"}});
    const int approved = repo.open_pull("user-early", "Add a note", {{"note.txt", "n\n"}});
    repo.review(approved, "maintainer");
    repo.merge(repo.open_pull("user-early", "Add another", {{"other.txt", "o\n"}}));
    repo.install();
    world.settle();

    const auto pulls = world.get_json("/api/v1/contributors/user-early")["pulls"];
    REQUIRE(pulls.size() == 3);
    CHECK(pulls[0]["state"] == "merged");
    CHECK(pulls[1]["waits_for"] == "maintainer");
    CHECK(pulls[2]["waits_for"] == "reviewer");
    CHECK(world.get_json("/api/v1/repos/earlier/project/pulls")["total"] == 2);

    world.say(repo, 1, "maintainer", "/task defer A-1");
    CHECK(repo.thread(waiting).said().empty());
    CHECK(repo.check_runs().empty());
}

TEST_CASE_FIXTURE(Project, "/sync finds a pull request whose deliveries were lost") {
    open_board();
    world.github.connect(world.port(), "not the secret");
    const int pull = open_pull("user-n", "Add a note");
    world.github.connect(world.port(), kWebhookSecret);
    say("maintainer", "/sync");
    CHECK(turn_on(*this, pull) == "reviewer");
}

TEST_CASE_FIXTURE(
    Project, "a renamed campaign is listed once and keeps its history, and a removed one offers nothing") {
    open_board();
    say("user-renaming", "/claim A-1");
    repo.commit({{".github/docent.yml", "campaigns: [{id: hints, markers: ['[Typing]'], issue: 1}]"}});
    CHECK(api("tasks")["total"] == 3);
    CHECK(api("campaigns")["campaigns"].at(0)["id"] == "hints");
    CHECK(api("tasks/hints/A-1")["history"].at(1)["by"] == "user-renaming");
    const auto person = world.get_json("/api/v1/contributors/user-renaming");
    CHECK(person["tasks"].size() == 1);
    CHECK(person["former_tasks"].empty());

    repo.commit({{".github/docent.yml", "languages: [en]"}});
    CHECK(api("tasks")["total"] == 0);
    CHECK(api("campaigns")["total"] == 0);
    CHECK(api("tasks?campaign=typing")["total"] == 3);
    CHECK(world.get_json("/api/v1/contributors/user-renaming")["former_tasks"].size() == 1);
}

}  // namespace
}  // namespace docent::testing
