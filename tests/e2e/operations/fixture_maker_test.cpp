// Makes the database of this version for tests/storage/versions, whose README says when and how.
#include <csignal>

#include <doctest/doctest.h>

#include "tests/e2e/operations/campaign_repository.hpp"
#include "tests/support/locations.hpp"

namespace docent::testing {
namespace {

void review_and_merge(World& world, Repo repo) {
    const int pull = repo.open_pull("user-a", "[Typing] No.1 标注 a.py", {{"a.py", "x: str = 1\n"}});
    world.settle();
    repo.push(pull, {{"a.py", "x: int = 1\n"}});
    world.settle();
    repo.merge(pull);
}

void leave_under_review(World& world, Repo repo) {
    const int pull =
        repo.open_pull("user-b", "[Typing] No.2",
                       {{"b.py", "def f():\n    '''\n    >>> f()\n    2\n    '''\n    return 1\n"}});
    world.say(repo, pull, "maintainer", "/ignore bare-generic");
    const int blocker = repo.open_pull("user-b", "Explain", {{"README.md", "Words.\n"}});
    world.say(repo, pull, "user-b", "/blocked-by #" + std::to_string(blocker));
}

void collect_reports(World& world, Repo repo) {
    repo.open_issue("maintainer", "[WeeklyReports] 2025.01.06~2025.01.19 周报收集",
                    "- [ ] @user-a\n- [ ] @user-b\n");
    world.settle();
    repo.open_pull("user-a", "[WeeklyReport] user-a 2025.01.06~2025.01.19",
                   {{"reports/user-a.md", "Done.\n"}});
    world.settle();
}

TEST_CASE("make the fixture database" * doctest::skip()) {
    World world;
    Repo repo = create_campaign(world, "example/fixture");
    world.say(repo, kBoard, "user-c", "/claim 3");
    review_and_merge(world, repo);
    leave_under_review(world, repo);
    collect_reports(world, repo);

    world.github.fail(
        {.method = "POST", .path = "/comments$", .status = 422, .message = "Refused for the fixture"});
    repo.comment(kBoard, "user-d", "/help");
    wait_until("a write to fail", [&] {
        const auto queue = world.get_json("/readyz")["queue"];
        return queue["failed"] == 1 && queue["pending"] == 0 && queue["running"] == 0;
    });
    world.stop(SIGTERM);
    CHECK(world.run({"backup", source_dir() / "tests/storage/versions/new.db"}).exit_code == 0);
}

}  // namespace
}  // namespace docent::testing
