#include <future>

#include <doctest/doctest.h>

#include "checks/system/sandbox/support.hpp"
#include "tests/checks/system/sandbox/jobs.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::sandbox {
namespace {

using namespace std::chrono_literals;
using testing::must;

constexpr std::uint64_t kMiB = 1 << 20;

TEST_CASE("a job has its time and no more") {
    // The job under the limit gets a wide margin, since a busy machine may be slow to start it.
    CHECK(must(run(shell_job("sleep 1", {.time = 60s}))).succeeded());
    const auto times_out = [] {
        const Job late = shell_job("trap '' TERM; setsid sleep 1000 & sleep 1.1", {.time = 1s});
        return must(run(late)).end == Outcome::End::TimedOut;
    };
    // If this process wakes late, the job has ended and rightly keeps its result. A loose limit fails each
    // try.
    CHECK((times_out() || times_out() || times_out()));
}

TEST_CASE("a job has its memory and no more") {
    const auto filling = [](int mebibytes) {
        return must(run(
            python_job(fmt::format("held = b'x' * ({} << 20)", mebibytes), {.memory_bytes = 160 * kMiB})));
    };
    CHECK(filling(130).succeeded());  // Python itself takes most of the rest.
    const Outcome over = filling(161);
    if (must(inspect()).total_memory) {
        CHECK(over.end == Outcome::End::OutOfMemory);
    } else {
        CHECK(over.err.contains("MemoryError"));
    }
}

TEST_CASE("with a cgroup, the memory limit is for all processes together") {
    // Each holds its share while it waits for the next.
    const Job chain = python_job(R"(
import os
for _ in range(3):
    held = None
    held = b'x' * (60 << 20)
    if os.fork():
        os._exit(os.wait()[1] != 0)
)",
                                 {.memory_bytes = 160 * kMiB});
    CHECK(must(run(chain)).end ==
          (must(inspect()).total_memory ? Outcome::End::OutOfMemory : Outcome::End::Exited));
}

TEST_CASE("a job has its processes and no more, whatever other sandboxes hold") {
    const Job forking = python_job(R"(
import os, time
count = 1
try:
    while count < 50:
        if os.fork() == 0:
            time.sleep(1000)
        count += 1
except BlockingIOError:
    time.sleep(0.5)
print(count)
)",
                                   {.processes = 10});
    auto other = std::async(std::launch::async, printed_by, forking);
    CHECK(printed_by(forking) == "10\n");
    CHECK(other.get() == "10\n");
}

TEST_CASE("a job has its disk space and no more") {
    const auto writes = [](const std::string& folder, std::uint64_t bytes) {
        const auto script =
            fmt::format("cd {0} && head -c {1} /dev/zero >a && head -c {1} /dev/zero >b", folder, bytes / 2);
        return must(run(shell_job(script, {.disk_bytes = 4 * kMiB}))).succeeded();
    };
    for (const char* folder : {"/tmp", "/dev/shm"}) {
        CHECK(writes(folder, 4 * kMiB));
        CHECK_FALSE(writes(folder, 4 * kMiB + 2));
    }
}

TEST_CASE("no file in a writable mount outgrows the disk limit") {
    const testing::TempDir folder;
    const auto writes = [&](std::uint64_t bytes) {
        Job job = shell_job(fmt::format("head -c {} /dev/zero >/out/a", bytes), {.disk_bytes = kMiB});
        job.mounts = {{.source = folder.path(), .target = "/out", .writable = true}};
        return must(run(job)).succeeded();
    };
    CHECK(writes(kMiB));
    CHECK_FALSE(writes(kMiB + 1));
    CHECK(std::filesystem::file_size(folder / "a") == kMiB);
}

TEST_CASE("a job has its output and no more, on both streams together") {
    const Limits limits{.output_bytes = 100'000};
    CHECK(must(run(shell_job("head -c 99999 /dev/zero; echo >&2", limits))).succeeded());
    CHECK(must(run(shell_job("head -c 100000 /dev/zero; echo >&2", limits))).end ==
          Outcome::End::TooMuchOutput);
    const Outcome endless = must(run(shell_job("yes", limits)));
    CHECK(endless.end == Outcome::End::TooMuchOutput);
    CHECK(endless.out.size() == limits.output_bytes);
}

}  // namespace
}  // namespace docent::checks::sandbox
