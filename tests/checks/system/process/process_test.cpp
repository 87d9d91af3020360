#include "checks/system/process/process.hpp"

#include <csignal>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks/system/process/tools.hpp"
#include "tests/support/results.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::process {
namespace {

using namespace std::chrono_literals;
using testing::must;

Command shell(const std::string& script) {
    return {.argv = {"/bin/sh", "-c", script}, .environment = {{"PATH", "/usr/bin:/bin"}}};
}

TEST_CASE("a child's streams and exit status come back apart") {
    const Outcome outcome = must(run(shell("echo out; echo err >&2; exit 3")));
    CHECK(outcome.out == "out\n");
    CHECK(outcome.complaint() == "err");
    CHECK(outcome.exit_code == 3);
    CHECK(must(run(shell("kill -TERM $$"))).signal == SIGTERM);
}

TEST_CASE("input larger than any pipe passes through, kept or piece by piece") {
    Command cat = shell("cat");
    cat.input = std::string(3 << 20, 'x');
    CHECK(must(run(cat)).out.size() == cat.input.size());

    std::size_t streamed = 0;
    cat.output_bytes = 10;
    cat.on_output = [&](std::string_view piece) { streamed += piece.size(); };
    CHECK(must(run(cat)).succeeded());
    CHECK(streamed == cat.input.size());
}

TEST_CASE("a child inherits no variable, descriptor or ignored signal") {
    const disk::Descriptor leaky(::fcntl(1, F_DUPFD, 20), "dup");
    const disk::Descriptor passed = sealed_file("passed\n");
    const auto previous = std::signal(SIGPIPE, SIG_IGN);
    Command command = shell("cat <&3; ls /proc/$$/fd; grep SigIgn /proc/$$/status");
    command.descriptors = {passed.get()};
    CHECK(must(run(command)).out == "passed\n0\n1\n2\n3\nSigIgn:\t0000000000000000\n");
    CHECK(must(run({.argv = {"/usr/bin/env"}})).out.empty());
    std::signal(SIGPIPE, previous);
}

TEST_CASE("a child has no terminal even if docent has one, and stays in docent's session") {
    int terminal = -1;
    const pid_t pid = ::forkpty(&terminal, nullptr, nullptr, nullptr);
    REQUIRE(pid >= 0);
    if (pid == 0) {
        const auto child = run(shell("cut -d ' ' -f 6,7 /proc/self/stat; : </dev/tty"));
        const bool apart =
            child && child->exit_code != 0 && child->out == std::to_string(::getsid(0)) + " 0\n";
        const bool kept = ::open("/dev/tty", O_RDONLY) >= 0;
        ::_exit(apart && kept ? 0 : 1);
    }
    const disk::Descriptor held(terminal, "forkpty");
    int status = -1;
    ::waitpid(pid, &status, 0);
    CHECK(status == 0);
}

TEST_CASE("what a child leaves running is killed, and not waited for") {
    const testing::TempDir folder;
    Command command = shell("exec 9>lock; flock 9; sleep 1000 & echo done");
    command.directory = folder.path();
    CHECK(must(run(command)).out == "done\n");
    CHECK(disk::lock(folder / "lock", disk::Lock::Exclusive).get() >= 0);
}

TEST_CASE("a child that closed its output still runs out of time") {
    Command command = shell("exec sleep 1000 >&- 2>&-");
    command.timeout = 100ms;
    CHECK(must(run(command)).end == Outcome::End::TimedOut);
}

TEST_CASE("a stop request ends the child") {
    std::stop_source source;
    Command command = shell("echo started; sleep 1000");
    command.on_output = [&](std::string_view) { source.request_stop(); };
    CHECK(run(command, source.get_token()).error().kind == Failure::Kind::Cancelled);
}

TEST_CASE("a program that cannot start is named") {
    const auto outcome = run({.argv = {"/no/such/program"}});
    REQUIRE_FALSE(outcome);
    CHECK(outcome.error().message.args.at("detail").starts_with("/no/such/program: No such file"));
}

TEST_CASE("programs are found on PATH, or where their name says") {
    CHECK(find_program("sh").has_value());
    CHECK(find_program(tool("git")) == tool("git"));
    CHECK_FALSE(find_program("./sh"));
}

}  // namespace
}  // namespace docent::checks::process
