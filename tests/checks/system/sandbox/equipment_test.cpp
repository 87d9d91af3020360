// No GPU is needed: a file stands where a device's node would.
#include "checks/system/sandbox/equipment.hpp"

#include <future>

#include <doctest/doctest.h>

#include "checks/system/disk/descriptor.hpp"
#include "tests/checks/system/sandbox/jobs.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::checks::sandbox {
namespace {

namespace fs = std::filesystem;

struct Driver {
    Driver() {
        for (const char* name : {"nvidia0", "nvidia1", "nvidiactl", "nvidia-uvm", "nvidia-modeset", "sda"}) {
            testing::write_file(folder / name, "");
            fs::permissions(folder / name, fs::perms::all);
        }
    }
    [[nodiscard]] Job with_devices(Job job) const {
        job.devices = gpu_devices(folder.path());
        return job;
    }

    testing::TempDir folder;
};

TEST_CASE_FIXTURE(Driver, "a job with a GPU gets CUDA's nodes and may read /sys, and no other job does") {
    const Job look = shell_job(
        "cd /dev; echo nvidia* sd*; ls /sys/devices/system/cpu/online; echo used > nvidia0; touch "
        "/sys/bus/new");
    const std::string seen = printed_by(with_devices(look));
    CHECK(seen.starts_with("nvidia-uvm nvidia0 nvidia1 nvidiactl sd*\n/sys/devices/system/cpu/online\n"));
    CHECK(seen.contains("touch: "));
    CHECK(testing::read_file(folder / "nvidia0") == "used\n");
    CHECK(printed_by(look).starts_with("nvidia* sd*\nls: "));

    fs::remove(folder / "nvidiactl");
    CHECK(gpu_devices(folder.path()).empty());
}

TEST_CASE_FIXTURE(Driver, "a job with a GPU may reserve far more addresses than it has memory") {
    CHECK(printed_by(with_devices(python_job(
              "import mmap; mmap.mmap(-1, 1 << 40, mmap.MAP_PRIVATE, prot=0); print('reserved')"))) ==
          "reserved\n");
}

TEST_CASE_FIXTURE(Driver,
                  "a job waits for the GPU, off its own clock, until the holder is done or it is cancelled") {
    using namespace std::chrono_literals;
    std::optional held = disk::lock(folder / "nvidiactl", disk::Lock::Exclusive);
    std::stop_source stop;
    const Job job = with_devices(shell_job("flock -n /dev/nvidiactl true || echo held", {.time = 2s}));
    auto patient = std::async(std::launch::async, [&] { return printed_by(job); });
    auto cancelled = std::async(std::launch::async, [&] { return run(job, stop.get_token()); });
    CHECK(patient.wait_for(2100ms) == std::future_status::timeout);
    stop.request_stop();
    CHECK(cancelled.get().error().kind == Failure::Kind::Cancelled);
    held.reset();
    CHECK(patient.get() == "held\n");
}

}  // namespace
}  // namespace docent::checks::sandbox
