#include <doctest/doctest.h>

#include "checks/system/disk/descriptor.hpp"
#include "tests/e2e/support/samples.hpp"
#include "tests/e2e/support/world.hpp"
#include "tests/support/wheels/wheels.hpp"

namespace docent::testing {
namespace {

std::string importing(const std::string& names) {
    return fmt::format("import {}\n\n\n{}", names, doubling("12"));
}

TEST_CASE("the App installs what the base declares, and what a pull request adds only after /ok-to-test") {
    const TempDir wheels;
    write_wheels(wheels.path(), {{"geo"}, {"units"}, {"plots"}});
    World world({{"DOCENT_PACKAGES", wheels.path()}, {"DOCENT_PACKAGES_ALLOW", "example/shapes"}});
    const Files project{{"requirements.txt", "geo\n"}, {"requirements-docs.txt", "absent\n"}};
    Repo repo = world.github.create_repository("example/shapes", project);
    const int pull = repo.open_pull("newcomer", "Use geo", {{"a.py", importing("geo")}});
    const auto check = [&] {
        world.settle();
        return repo.thread(pull).check();
    };
    CHECK(check().conclusion == "success");
    CHECK(check().text.contains("left out: `absent`"));
    CHECK(world.say(repo, pull, "maintainer", "/ok-to-test").contains("nothing was waiting"));

    repo.push(pull, {{"a.py", importing("geo, units")}, {"requirements.txt", "geo\nunits>=1\n"}});
    CHECK(check().conclusion == "neutral");
    CHECK(check().text.contains("This change adds `units>=1`, which docent has not installed"));
    world.say(repo, pull, "newcomer", "/ok-to-test");
    CHECK(check().conclusion == "neutral");
    CHECK(world.say(repo, pull, "maintainer", "/ok-to-test").empty());
    CHECK(check().conclusion == "success");

    repo.push(pull,
              {{"a.py", importing("geo, plots, units")}, {"requirements.txt", "geo\nplots\nunits>=1\n"}});
    CHECK(check().conclusion == "neutral");
    CHECK(check().text.contains("This change adds `plots`, which docent has not installed"));
    CHECK(check().text.contains("This change adds `units>=1`, which docent was allowed to install"));

    const int bare =
        repo.open_pull("newcomer", "Require units", {{"requirements.txt", "geo\nunits\n./vendored\n"}});
    world.settle();
    CHECK(repo.thread(bare).check().conclusion == "success");
    CHECK(repo.thread(bare).check().text.contains("This change adds `units`. It changes no code"));
    CHECK(repo.thread(bare).check().text.contains("./vendored"));

    Files asking = project;
    asking[".github/docent.yml"] = "environment: auto\n";
    Repo other = world.github.create_repository("example/other", asking);
    const int refused = other.open_pull("newcomer", "Use geo", {{"a.py", importing("geo")}});
    world.settle();
    CHECK(other.thread(refused).check().text.contains("DOCENT_PACKAGES_ALLOW"));
}

TEST_CASE("the check run says that it waits for an environment, and then goes on") {
    const TempDir wheels;
    write_wheels(wheels.path(), {{"geo"}});
    World world({{"DOCENT_PACKAGES", wheels.path()}, {"DOCENT_PACKAGES_ALLOW", "example/shapes"}});
    Repo repo = world.github.create_repository("example/shapes", {{"requirements.txt", "geo\n"}});
    std::filesystem::create_directories(world.data_dir() / "cache");
    auto other_build =
        checks::disk::try_lock(world.data_dir() / "cache/building", checks::disk::Lock::Exclusive);
    const int pull = repo.open_pull("newcomer", "Use geo", {{"a.py", importing("geo")}});
    wait_until("the progress", [&] {
        return std::ranges::any_of(repo.check_runs(), [](const CheckRun& run) {
            return run.title.contains("Waiting for another environment");
        });
    });
    CHECK(repo.thread(pull).check().text.contains("installing the project's dependencies"));
    other_build.reset();
    world.settle();
    CHECK(repo.thread(pull).check().conclusion == "success");
}

}  // namespace
}  // namespace docent::testing
