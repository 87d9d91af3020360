#include <csignal>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/support/world.hpp"

namespace docent::testing {
namespace {

void expect(const CommandResult& result, int exit_code, const std::vector<std::string>& sayings) {
    INFO(result.output);
    CHECK(result.exit_code == exit_code);
    for (const std::string& saying : sayings) CHECK_MESSAGE(result.output.contains(saying), saying);
}

TEST_CASE("doctor passes a sound installation, having seen both checkers find a fault") {
    World world({{"DOCENT_ALLOWED_OWNERS", "example"}, {"DOCENT_DISK_BUDGET", "100M"}});
    world.github.create_repository("example/a", {{"a.py", ""}}).accept_only_needed();
    world.settle();
    expect(world.run({"doctor"}), 0,
           {"ok    GitHub accepts the key", "ok    The App is installed on `example`",
            "ok    GitHub's latest delivery arrived", "ok    The sandbox starts", "ok    doctest found",
            "ok    mypy found", "WARN  `example` has not granted `contents: write`, which is optional",
            "has not granted `pull_request_review_comment`", "is whole", "Failures: 0."});
}

TEST_CASE("doctor and the log warn of a device that no sandbox has, and refuse a GPU that runs no kernel") {
    World world(Variables{{"DOCENT_CAPABILITIES", "cpu,gpu,distributed,xpu"}});
    const std::string warning = "DOCENT_CAPABILITIES names `XPU`, but a sandbox has no such device";
    const std::string refusal = "DOCENT_CAPABILITIES names `GPU`, but no CUDA kernel runs";
    const bool has_gpu = std::filesystem::exists("/dev/nvidiactl");
    expect(world.run({"doctor"}), has_gpu ? 0 : 1,
           {"WARN  " + warning, has_gpu ? "ok    A CUDA kernel ran" : "FAIL  " + refusal});
    world.stop(SIGTERM);
    CHECK(world.log().contains(warning));
    CHECK(world.log().contains(refusal) != has_gpu);
}

TEST_CASE("doctor names each fault with its cure") {
    World world;
    // With no folder to work in, the checkers fail at once, which also spares this test their time.
    world.settings["TMPDIR"] = world.data_dir() / "none";
    world.github.connect(world.port(), "another secret");
    world.github.create_repository("example/a", {{"a.py", ""}});
    world.github.drain_deliveries();
    world.stop(SIGTERM);
    world.github.change_app({{"permissions",
                              {{"metadata", "read"},
                               {"contents", "read"},
                               {"pages", "write"},
                               {"issues", "read"},
                               {"pull_requests", "write"}}},
                             {"events", {"issues", "issue_comment", "pull_request", "repository"}}});
    write_file(world.data_dir() / "docent.db", "no database at all");
    write_file(world.data_dir() / "token", "short");
    std::filesystem::permissions(world.data_dir() / "token", std::filesystem::perms::all);

    expect(world.run({"doctor"}, {{"DOCENT_DISK_BUDGET", "999999G"},
                                  {"DOCENT_DASHBOARD_TOKEN", ""},
                                  {"DOCENT_DASHBOARD_TOKEN_FILE", world.data_dir() / "token"}}),
           1,
           {"WARN  DOCENT_ALLOWED_OWNERS is not set", "token`, which holds secrets",
            "DOCENT_DASHBOARD_TOKEN is short",
            "FAIL  The App lacks the permissions `checks: write`, `issues: write`.",
            "more than it needs: `pages: write`", "WARN  The App lacks `contents: write`, which is optional",
            "WARN  The App lacks `merge_queues: read`, `merge_group`, which",
            "the events `pull_request_review`.", "`example` has not granted", "refused for its signature",
            "docent backup --restore", "Lower DOCENT_DISK_BUDGET"});
    expect(world.run({"doctor"}, {{"DOCENT_APP_ID", "1"}}), 1, {"FAIL  GitHub does not accept the key"});
    expect(world.run({"doctor"}, {{"DOCENT_PRIVATE_KEY_FILE", world.data_dir() / "token"}}), 1,
           {"FAIL  The private key cannot be used"});
    expect(world.run({"doctor"}, {{"DOCENT_APP_ID", ""}}), 1, {"Run `docent setup`", "are free in"});
}

}  // namespace
}  // namespace docent::testing
