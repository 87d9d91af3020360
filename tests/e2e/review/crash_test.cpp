// The process that judges a pull request dies.
#include <csignal>
#include <fstream>
#include <sstream>

#include <re2/re2.h>

#include "tests/e2e/review/scene.hpp"

namespace docent::testing {
namespace {

/// Empty if the process has ended meanwhile.
std::string process_file(const std::filesystem::path& file) {
    std::ifstream in(file);
    std::ostringstream text;
    text << in.rdbuf();
    return text.str();
}

/// The `docent check` that this service has started, or 0.
pid_t check_process_of(pid_t service) {
    const RE2 child_of_service(fmt::format(R"(^(\d+) \(.*\) \w {} )", service));
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        pid_t pid = 0;
        if (RE2::PartialMatch(process_file(entry.path() / "stat"), child_of_service, &pid) &&
            process_file(entry.path() / "cmdline").ends_with(std::string("\0check\0", 7)) &&
            !process_file(entry.path() / "environ").empty()) {
            return pid;
        }
    }
    return 0;
}

TEST_CASE_FIXTURE(Scene, "a check whose process dies is not checked, and the service goes on") {
    repo.commit({{kConfigPath, "examples: {timeout: 120}\n"}});
    pull = repo.open_pull("newcomer", "A change",
                          {{"slow.py", "\"\"\"Waits.\n\n>>> import time\n>>> time.sleep(100)\n\"\"\"\n"}});
    pid_t check = 0;
    wait_until("the check's process", [&] { return (check = check_process_of(world.pid())) != 0; });
    const std::string environment = process_file(fmt::format("/proc/{}/environ", check));
    CHECK_FALSE(environment.contains(kWebhookSecret));
    std::string temporary;
    REQUIRE(RE2::PartialMatch(environment, R"(TMPDIR=([^\x00]+))", &temporary));
    CHECK(std::filesystem::is_directory(temporary));
    ::kill(check, SIGKILL);

    const CheckRun run = settled().check();
    CHECK(run.conclusion == "neutral");
    CHECK(run.text.contains("no fault of this pull request"));
    CHECK(world.log().contains("the check's process died: signal 9"));
    CHECK_FALSE(std::filesystem::exists(temporary));
    CHECK(push({{"slow.py", doubling("13")}}).check().conclusion == "failure");
}

}  // namespace
}  // namespace docent::testing
