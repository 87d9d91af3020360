#include <doctest/doctest.h>
#include <unistd.h>

#include "checks/system/process/process.hpp"
#include "checks/system/sandbox/cgroup.hpp"
#include "checks/system/sandbox/diagnosis.hpp"
#include "tests/checks/system/sandbox/jobs.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::sandbox {
namespace {

namespace fs = std::filesystem;
using testing::must;

/// Runs some of this program's tests again, behind `wrapper`. The outer bubblewrap only arranges that any
/// user can reach the program and its tools, which may lie in root's home.
process::Outcome run_tests_behind(const std::vector<std::string>& wrapper, const std::string& filter) {
    const fs::path self = fs::read_symlink("/proc/self/exe");
    std::vector<std::string> argv{process::tool("bwrap"),
                                  "--dev-bind",
                                  "/",
                                  "/",
                                  "--cap-add",
                                  "ALL",
                                  "--chdir",
                                  "/",
                                  "--perms",
                                  "1777",
                                  "--tmpfs",
                                  "/tmp"};
    const std::vector<fs::path> needed{self, process::tools_dir()};
    for (const fs::path& path : needed) {
        for (fs::path above = path.parent_path(); above != "/"; above = above.parent_path()) {
            const bool open = (fs::status(above).permissions() & fs::perms::others_exec) != fs::perms::none;
            if (!open) argv.insert(argv.end(), {"--tmpfs", above});
        }
    }
    for (const fs::path& path : needed)
        argv.insert(argv.end(), {"--dir", path.parent_path(), "--ro-bind", path, path});
    argv.insert(argv.end(), wrapper.begin(), wrapper.end());
    argv.insert(argv.end(), {self, filter});
    return must(process::run({.argv = argv, .environment = {{"PATH", "/usr/bin:/bin"}}}));
}

TEST_CASE("all that holds for root holds for an ordinary user" * doctest::skip(::geteuid() != 0)) {
    const auto outcome =
        run_tests_behind({"setpriv", "--reuid=4242", "--regid=4242", "--clear-groups", "--inh-caps=-all"},
                         "--source-file-exclude=*machine_test.cpp");
    CHECK_MESSAGE(outcome.succeeded(), outcome.out, outcome.err);
}

TEST_CASE("root is told of a folder that the sandbox's user cannot read" * doctest::skip(::geteuid() != 0)) {
    const testing::TempDir closed;
    CHECK(testing::failure_key(
              run({.argv = {"true"}, .mounts = {{.source = closed.path(), .target = "/x"}}})) ==
          "sandbox.unreadable");
}

TEST_CASE("where namespaces are refused, docent says so and runs nothing") {
    const auto outcome =
        must(process::run({.argv = {process::tool("bwrap"), "--dev-bind", "/", "/", "--unshare-user", "--uid",
                                    "1", "--disable-userns", fs::read_symlink("/proc/self/exe"), "--no-skip",
                                    "--test-case=without namespaces*"}}));
    CHECK_MESSAGE(outcome.succeeded(), outcome.out, outcome.err);
}

TEST_CASE("without namespaces, as the test above arranges, a job fails with a cure" * doctest::skip()) {
    const testing::TempDir folder;
    const auto outcome =
        run({.argv = {"touch", folder / "ran"},
             .mounts = {{.source = folder.path(), .target = folder.path(), .writable = true}}});
    REQUIRE_FALSE(outcome);
    CHECK(outcome.error().message.key != "sandbox.failed");
    CHECK(fs::is_empty(folder.path()));
}

TEST_CASE("a refusal of namespaces is put down to what the machine shows") {
    const testing::TempDir system;
    const auto key = [&](const std::string& complaint) {
        return diagnose(complaint, system.path()).message.key;
    };
    const std::string refusal = "bwrap: No permissions to create new namespace";
    CHECK(key(refusal) == "sandbox.namespaces-refused");

    testing::write_file(system / "proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n");
    CHECK(key("bwrap: setting up uid map: Permission denied") == "sandbox.apparmor");
    CHECK(key("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted") == "sandbox.apparmor");
    CHECK(key("bwrap: Can't chdir to /x: No such file or directory") == "sandbox.failed");

    testing::write_file(system / ".dockerenv", "");
    CHECK(key("bwrap: Can't mount proc on /newroot/proc: Operation not permitted") == "sandbox.container");
    CHECK(key("unshare as root: Operation not permitted") == "sandbox.powerless-root");

    testing::write_file(system / "proc/sys/user/max_user_namespaces", "0\n");
    CHECK(key(refusal) == "sandbox.namespaces-off");
}

TEST_CASE("the memory cgroup is version 1's where there is one, else version 2's") {
    const auto hybrid = find_cgroup("5:pids:/\n4:memory:/a/b\n0::/c\n", "/groups");
    CHECK(hybrid->folder == "/groups/memory/a/b");
    CHECK(hybrid->version == 1);
    const auto unified = find_cgroup("0::/system.slice/docent.service\n", "/groups");
    CHECK(unified->folder == "/groups/system.slice/docent.service");
    CHECK(unified->version == 2);
    CHECK_FALSE(find_cgroup("", "/groups"));
}

TEST_CASE("a check's process makes its cgroups beside the leaf that the service stepped down into") {
    const auto found = find_cgroup("0::/docent.service/docent-self\n", "/groups");
    CHECK(found->folder == "/groups/docent.service");
    CHECK(found->divided);
    CHECK_FALSE(find_cgroup("0::/docent.service\n", "/groups")->divided);
}

}  // namespace
}  // namespace docent::checks::sandbox
