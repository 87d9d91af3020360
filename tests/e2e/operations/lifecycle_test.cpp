#include <doctest/doctest.h>

#include "tests/e2e/operations/campaign_repository.hpp"

namespace docent::testing {
namespace {

Repo with_one_claim(World& world, const std::string& name) {
    Repo repo = create_campaign(world, name);
    world.say(repo, kBoard, "user-a", "/claim 1");
    REQUIRE(claimed_in(world, name) == 1);
    return repo;
}

TEST_CASE("a repository keeps its campaign through a rename and a transfer") {
    World world;
    Repo repo = with_one_claim(world, "example/first");
    repo.rename("second");
    world.settle();
    CHECK(claimed_in(world, "example/first") == -1);
    CHECK(claimed_in(world, "example/second") == 1);

    world.github.create_repository("other/seed", {{"a.py", ""}});
    repo.transfer("other");
    world.say(repo, kBoard, "user-b", "/claim 2");
    CHECK(claimed_in(world, "example/second") == -1);
    CHECK(claimed_in(world, "other/second") == 2);
    CHECK(repo.thread(kBoard).body.contains("@user-b"));
}

TEST_CASE("an allowed organisation is followed through a rename, and who takes its old name is not let in") {
    World world({{"DOCENT_ALLOWED_OWNERS", "example"}, {"DOCENT_WRITES_PER_HOUR", "500"}});
    Repo repo = with_one_claim(world, "example/kept");
    CHECK(world.get("/metrics").body.contains("docent_github_writes_last_hour{"));
    world.github.rename_user("example", "renamed");
    world.say(repo, kBoard, "user-b", "/claim 2");
    CHECK(claimed_in(world, "renamed/kept") == 2);
    const int pull = repo.open_pull("user-b", "Explain", {{"README.md", "Words.\n"}});
    world.settle();
    CHECK(repo.thread(pull).check().conclusion == "success");

    Repo namesake = create_campaign(world, "example/namesake");
    CHECK(world.say(namesake, kBoard, "user-c", "/help").empty());
    CHECK(claimed_in(world, "example/namesake") == -1);
}

TEST_CASE("a repository that turns private is shown only with the token") {
    World world;
    Repo repo = with_one_claim(world, "example/shy");
    CHECK(world.get("/metrics").body.contains("docent_github_rate_remaining{"));
    repo.set_private(true);
    world.settle();
    CHECK(claimed_in(world, "example/shy") == -1);
    CHECK(claimed_in(world, "example/shy", kWithToken) == 1);
    for (const char* target : {"/api/v1/dashboard", "/api/v1/contributors/user-a", "/metrics"}) {
        CHECK(!world.get(target).body.contains("shy"));
    }
    CHECK(!world.get("/metrics").body.contains("installation="));
    repo.set_private(false);
    world.settle();
    CHECK(claimed_in(world, "example/shy") == 1);
}

TEST_CASE("a repository that docent cannot reach is shown nowhere, and comes back whole") {
    World world;
    Repo repo = with_one_claim(world, "example/away");
    const auto claimed = [&] {
        world.settle();
        return claimed_in(world, "example/away", kWithToken);
    };
    repo.suspend(true);
    CHECK(claimed() == -1);
    repo.suspend(false);
    CHECK(claimed() == 1);

    repo.deselect();
    CHECK(claimed() == -1);
    repo.install();
    CHECK(claimed() == 1);

    repo.uninstall();
    CHECK(claimed() == -1);
    repo.install();
    repo.comment(kBoard, "user-b", "/claim 2");
    CHECK(claimed() == 2);

    repo.remove();
    CHECK(claimed() == -1);
}

}  // namespace
}  // namespace docent::testing
