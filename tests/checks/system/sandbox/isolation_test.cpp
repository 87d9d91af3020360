#include <csignal>
#include <thread>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks/system/disk/descriptor.hpp"
#include "tests/checks/system/sandbox/jobs.hpp"
#include "tests/support/loopback_listener.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::sandbox {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::must;
using testing::TempDir;
using testing::write_file;

/// A job that holds a lock, in a process that has left its group, for as long as it is let live.
struct Lingering {
    TempDir folder;

    [[nodiscard]] Job job() const {
        Job job = shell_job("cd /out; exec 9>lock; flock 9; setsid sleep 1000 & touch started; wait",
                            {.time = 1000s});
        job.mounts = {{.source = folder.path(), .target = "/out", .writable = true}};
        return job;
    }
    [[nodiscard]] bool starts() const {
        return soon([&] { return fs::exists(folder / "started"); });
    }
    [[nodiscard]] bool ends() const {
        return soon([&] { return disk::try_lock(folder / "lock", disk::Lock::Exclusive).has_value(); });
    }
    static bool soon(const std::function<bool()>& holds) {
        for (int tries = 0; tries < 6000 && !holds(); ++tries) std::this_thread::sleep_for(10ms);
        return holds();
    }
};

TEST_CASE("a job's input, exit status and signal pass through") {
    Job job = shell_job("cat; exit 7");
    job.input = "given";
    const Outcome outcome = must(run(job));
    CHECK(outcome.out == "given");
    CHECK(outcome.exit_code == 7);

    const Outcome aborted = must(run(python_job("import os; os.abort()")));
    CHECK(aborted.end == Outcome::End::Signalled);
    CHECK(aborted.signal == SIGABRT);
}

TEST_CASE("a job has only the variables and descriptors it was given") {
    const disk::Descriptor leaky(::fcntl(1, F_DUPFD, 20), "dup");
    Job job = shell_job("tr '\\0' '\\n' </proc/$$/environ | sort; cat /proc/1/environ 2>/dev/null");
    job.environment["GIVEN"] = "yes";
    CHECK(printed_by(job) == "GIVEN=yes\nHOME=/tmp\nLANG=C.UTF-8\nPATH=/usr/bin:/bin\nPWD=/tmp\n");
    CHECK(printed_by(shell_job("ls /proc/$$/fd; true")) == "0\n1\n2\n");
}

TEST_CASE("a job cannot reach a server on this machine") {
    const testing::LoopbackListener server;
    const auto code = fmt::format(
        "import socket; print(socket.if_nameindex()[0][1]); socket.create_connection(('127.0.0.1', {}))",
        server.port());
    const Outcome outcome = must(run(python_job(code)));
    CHECK(outcome.out == "lo\n");
    CHECK(outcome.err.contains("ConnectionRefusedError"));
    CHECK_FALSE(server.answer("", 0ms));
}

TEST_CASE("a job reads its mount below a private folder, but nothing beside it, and changes nothing") {
    const TempDir home;
    write_file(home / "shown/file", "visible\n");
    write_file(home / "secret", "");
    Job job =
        shell_job(fmt::format("cat /shown/file; for path in {} /shown/../secret /home /sys /var; do test -e "
                              "$path && echo $path; done;"
                              "for path in /x /dev/x /etc/x /usr/lib/x /shown/x /shown/file /tmp/x; do touch "
                              "$path 2>/dev/null && echo $path; done",
                              (home / "secret").native()));
    job.mounts = {{.source = home / "shown", .target = "/shown"}};
    CHECK(printed_by(job) == "visible\n/tmp/x\n");
}

TEST_CASE("a job is never root, inside or out, and has no capabilities") {
    const TempDir home;
    write_file(home / "out/earlier/file", "");
    write_file(home / "in/private", "");
    fs::permissions(home / "in/private", fs::perms::owner_read);
    Job job = shell_job(
        "id -u; grep -E 'CapEff|NoNewPrivs' /proc/self/status; touch /out/earlier/made; test -r /in/private "
        "|| echo closed");
    job.mounts = {{.source = home / "out", .target = "/out", .writable = true},
                  {.source = home / "in", .target = "/in"}};
    CHECK(printed_by(job) == fmt::format("65534\nCapEff:\t0000000000000000\nNoNewPrivs:\t1\n{}",
                                         ::geteuid() == 0 ? "closed\n" : ""));

    struct stat made{};
    REQUIRE(::stat((home / "out/earlier/made").c_str(), &made) == 0);
    CHECK(made.st_uid != 0);
}

TEST_CASE("seccomp refuses namespaces, tracing and odd sockets, but not threads, pools or loopback") {
    CHECK(printed_by(python_job(R"(
import ctypes, multiprocessing, os, socket
libc = ctypes.CDLL(None)
print(libc.unshare(os.CLONE_NEWUSER), libc.ptrace(0, 0, 0, 0), libc.socket(socket.AF_VSOCK, socket.SOCK_STREAM, 0))
with multiprocessing.get_context('fork').Pool(2) as pool, socket.create_server(('localhost', 0)):
    print(pool.map(abs, [-1, -2]))
)")) == "-1 -1 -1\n[1, 2]\n");
}

TEST_CASE("a job that cannot start is a failure of ours, and not an outcome") {
    CHECK(testing::failure_key(run({.argv = {"/no/such/program"}})) == "sandbox.failed");
    CHECK(testing::failure_key(run({.argv = {"true"}, .mounts = {{.source = "/no/such", .target = "/x"}}})) ==
          "sandbox.failed");
    CHECK(testing::failure_key(run({.argv = {"true"}, .directory = "/no/such"})) == "sandbox.failed");
    CHECK(must(run(shell_job("echo 'bwrap: pretending' >&2; exit 1"))).exit_code == 1);
}

TEST_CASE_FIXTURE(Lingering, "cancelling a job ends all its processes") {
    Result<Outcome> outcome;
    {
        const std::jthread running([&](const std::stop_token& stop) { outcome = run(job(), stop); });
        CHECK(starts());
    }
    CHECK(outcome.error().kind == Failure::Kind::Cancelled);
    CHECK(ends());
}

TEST_CASE_FIXTURE(Lingering, "a job dies with a docent that is killed") {
    const pid_t docent = ::fork();
    if (docent == 0) ::_exit(run(job()) ? 0 : 1);
    CHECK(starts());
    ::kill(docent, SIGKILL);
    ::waitpid(docent, nullptr, 0);
    CHECK(ends());
}

}  // namespace
}  // namespace docent::checks::sandbox
