#include <algorithm>
#include <csignal>
#include <thread>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <doctest/doctest.h>

#include "tests/e2e/operations/campaign_repository.hpp"
#include "tests/e2e/support/samples.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

void await_claims(World& world, const std::string& name, int count) {
    wait_until("a claim to be caught up on", [&] { return claimed_in(world, name) == count; });
    world.settle();
}

TEST_CASE("what happened while docent was down is caught up on at the next start") {
    World world({{"DOCENT_LOG_FORMAT", "json"}, {"DOCENT_LOG_LEVEL", "debug"}});
    Repo repo = create_campaign(world, "example/down");
    world.stop(SIGKILL);
    repo.comment(kBoard, "user-a", "/claim 1");
    const int pull = repo.open_pull("user-b", "Explain", {{"README.md", "Words.\n"}});
    world.github.drain_deliveries();
    const std::string guid = world.github.deliveries().back().guid;

    world.start();
    await_claims(world, "example/down", 1);
    wait_until("the missed pull request's check",
               [&] { return repo.thread(pull).check().conclusion == "success"; });
    world.settle();
    CHECK(std::ranges::count(world.github.deliveries(), true, &Delivery::redelivery) == 2);

    bool traced = false;
    for (const std::string_view line : absl::StrSplit(world.log(), '\n', absl::SkipEmpty())) {
        json entry = json::parse(line);
        traced = traced || (entry["delivery"] == guid && entry["pr"] == std::to_string(pull));
    }
    CHECK(traced);
}

TEST_CASE("a delivery that goes astray while docent runs is caught up on too") {
    World world(Variables{{"DOCENT_CATCH_UP_SECONDS", "1"}});
    Repo repo = create_campaign(world, "example/astray");
    world.github.connect(world.port(), "another secret");
    repo.comment(kBoard, "user-a", "/claim 1");
    world.github.drain_deliveries();
    CHECK(claimed_in(world, "example/astray") == 0);
    world.github.connect(world.port(), kWebhookSecret);
    await_claims(world, "example/astray", 1);
}

TEST_CASE("a backup taken while serving restores the service, which then catches up and repeats nothing") {
    World world;
    Repo repo = create_campaign(world, "example/restored");
    world.say(repo, kBoard, "user-a", "/claim 1");
    const TempDir shelf;
    const std::string backup = shelf / "copy.db";
    REQUIRE(world.run({"backup", backup}).exit_code == 0);
    // This waits a second for the lock, so GitHub, which counts whole seconds, dates what follows after the
    // start.
    CHECK(world.run({"backup", "--restore", backup}).output.contains("already serving"));

    world.say(repo, kBoard, "user-b", "/claim 2");
    const int pull = repo.open_pull("user-c", "Annotate", {{"a.py", "x: str = 1\n"}});
    world.say(repo, kBoard, "user-c", "/claim 1");
    const Thread board = repo.thread(kBoard);
    const auto attempts = world.github.deliveries().size();
    world.stop(SIGKILL);
    std::filesystem::remove_all(world.data_dir());

    REQUIRE(world.run({"backup", "--restore", backup}).exit_code == 0);
    world.start();
    wait_until("every delivery since the backup", [&] {
        return world.github.deliveries().size() > attempts &&
               world.get("/metrics").body.contains("docent_missed_deliveries 0");
    });
    world.settle();
    CHECK(claimed_in(world, "example/restored") == 2);
    CHECK(repo.thread(kBoard).body == board.body);
    CHECK(repo.thread(kBoard).said().size() == board.said().size());
    CHECK(repo.thread(pull).said().size() == 1);
    CHECK(repo.thread(pull).line_comments.size() == 1);
}

TEST_CASE(
    "after a restore, commands that were obeyed leave today's board alone, and those that were not are run") {
    World world;
    Repo repo = create_campaign(world, "example/replayed");
    const int pull = repo.open_pull("user-c", "Annotate", {{"a.py", "x: str = 1\n"}});
    const auto edited = repo.comment(kBoard, "user-c", "/claim 3");
    world.settle();
    const TempDir shelf;
    REQUIRE(world.run({"backup", shelf / "copy.db"}).exit_code == 0);
    // GitHub counts whole seconds, and what follows must be dated after docent's start.
    std::this_thread::sleep_for(std::chrono::seconds(1));

    world.say(repo, kBoard, "user-a", "/claim 1");
    world.say(repo, kBoard, "user-a", "/unclaim 1");
    world.say(repo, kBoard, "user-b", "/claim 1");
    world.say(repo, pull, "maintainer", "/ignore type-error");
    repo.edit_comment(edited, "/claim 2, 3");
    world.settle();
    REQUIRE(claimed_in(world, "example/replayed") == 3);
    world.say(repo, kBoard, "maintainer", "/task assign 2 @user-d");
    world.say(repo, kBoard, "user-d", "/unclaim 2");
    repo.edit_body(kBoard, "maintainer", absl::StrReplaceAll(repo.thread(kBoard).body, {{"🙋2", "🔵2"}}));
    world.settle();
    const Thread board = repo.thread(kBoard);
    REQUIRE(claimed_in(world, "example/replayed") == 2);
    world.stop(SIGKILL);
    repo.comment(pull, "user-c", "/help");
    const int attempts = world.github.drain_deliveries();

    REQUIRE(world.run({"backup", "--restore", shelf / "copy.db"}).exit_code == 0);
    world.start();
    wait_until("every delivery since the backup", [&] {
        return world.github.drain_deliveries() > attempts &&
               world.get("/metrics").body.contains("docent_missed_deliveries 0");
    });
    world.settle();
    CHECK(claimed_in(world, "example/replayed") == 2);
    CHECK(repo.thread(kBoard).body == board.body);
    CHECK(repo.thread(kBoard).said().size() == board.said().size());
    CHECK(repo.thread(pull).said().back().body.contains("/claim"));
    world.say(repo, pull, "user-c", "/review");
    CHECK(repo.thread(pull).check().conclusion == "success");
}

TEST_CASE("after a restore, commands in a review and in its threads are not run again either") {
    World world;
    Repo repo = create_campaign(world, "example/reviewed");
    const int pull = repo.open_pull("user-c", "Add", {{"b.py", doubling("13")}});
    world.settle();
    const TempDir shelf;
    REQUIRE(world.run({"backup", shelf / "copy.db"}).exit_code == 0);
    std::this_thread::sleep_for(std::chrono::seconds(1));

    repo.review(pull, "user-a", "commented", "/claim typing:1");
    repo.reply(repo.thread(pull).line_comments.at(0).id, "user-b", "/claim typing:2");
    world.settle();
    REQUIRE(claimed_in(world, "example/reviewed") == 2);
    world.say(repo, kBoard, "user-a", "/unclaim 1");
    world.say(repo, kBoard, "user-b", "/unclaim 2");
    world.stop(SIGKILL);
    const int attempts = world.github.drain_deliveries();

    REQUIRE(world.run({"backup", "--restore", shelf / "copy.db"}).exit_code == 0);
    world.start();
    wait_until("every delivery since the backup", [&] {
        return world.github.drain_deliveries() > attempts &&
               world.get("/metrics").body.contains("docent_missed_deliveries 0");
    });
    world.settle();
    CHECK(claimed_in(world, "example/reviewed") == 0);
}

TEST_CASE("a job that failed for good is listed with its reason, and runs once it is retried") {
    World world;
    Repo repo = world.github.create_repository("example/jobs", {{"a.py", ""}});
    world.github.fail(
        {.method = "POST", .path = "/issues/1/comments", .status = 422, .message = "Not today"});
    const int pull = repo.open_pull("user-a", "Explain", {{"README.md", "Words.\n"}});
    wait_until("the welcome to fail", [&] { return world.get_json("/readyz")["queue"]["failed"] == 1; });

    CHECK(world.run({"jobs"}).output.contains("Not today"));
    const json jobs = json::parse(world.run({"jobs", "--format", "json"}).output);
    CHECK(jobs.at(0)["place"] == "example/jobs#1");
    CHECK(world.run({"jobs", "retry"}).exit_code == 2);
    CHECK(world.run({"jobs", "retry", jobs[0]["id"].dump(), "99999"}).exit_code == 2);
    CHECK(repo.thread(pull).said().empty());

    CHECK(world.run({"jobs", "retry", jobs[0]["id"].dump()}).exit_code == 0);
    world.settle();
    CHECK(repo.thread(pull).said().size() == 1);
    CHECK(world.run({"jobs", "retry", "--all"}, {{"LANG", "zh_CN.UTF-8"}}).output ==
          "已重新排队 0 个作业。\n");
}

}  // namespace
}  // namespace docent::testing
