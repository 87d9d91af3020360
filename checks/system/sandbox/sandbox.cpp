#include "checks/system/sandbox/sandbox.hpp"

#include <csignal>

#include <re2/re2.h>
#include <spdlog/spdlog.h>
#include <spdlog/stopwatch.h>

#include "checks/system/disk/files.hpp"
#include "checks/system/sandbox/bubblewrap.hpp"
#include "checks/system/sandbox/diagnosis.hpp"
#include "checks/system/sandbox/support.hpp"

namespace docent::checks::sandbox {

namespace fs = std::filesystem;

namespace {

/// Bubblewrap, like a shell, exits with this plus the number of the signal that ended the program.
constexpr int kSignalBase = 128;

Outcome::End end_of(const process::Outcome& ran) {
    switch (ran.end) {
        case process::Outcome::End::TimedOut:
            return Outcome::End::TimedOut;
        case process::Outcome::End::TooMuchOutput:
            return Outcome::End::TooMuchOutput;
        case process::Outcome::End::Signalled:
            return Outcome::End::Signalled;
        case process::Outcome::End::Exited:
            break;
    }
    const bool signalled = ran.exit_code > kSignalBase && ran.exit_code < kSignalBase + NSIG;
    return signalled ? Outcome::End::Signalled : Outcome::End::Exited;
}

Outcome outcome_of(process::Outcome ran, bool out_of_memory) {
    Outcome outcome{.end = end_of(ran)};
    if (outcome.end == Outcome::End::Exited) outcome.exit_code = ran.exit_code;
    if (outcome.end == Outcome::End::Signalled) {
        outcome.signal = ran.signal != 0 ? ran.signal : ran.exit_code - kSignalBase;
    }
    // A job that outlived the killing of one of its children has reported that itself.
    if (out_of_memory && !outcome.succeeded()) outcome.end = Outcome::End::OutOfMemory;
    outcome.out = std::move(ran.out);
    outcome.err = std::move(ran.err);
    return outcome;
}

Result<Outcome> run_once(const Job& job, Layering layering, const std::stop_token& stop) {
    auto outcome = disk::guarded([&]() -> Result<Outcome> {
        std::optional<disk::Descriptor> turn;
        if (!job.devices.empty()) {
            turn = disk::lock_unless_stopped(job.devices.front(), disk::Lock::Exclusive, stop);
            if (!turn) return fail(Failure::Kind::Cancelled, "system.cancelled");
        }
        const Bubblewrap bubblewrap(job, layering);
        auto ran = process::run(bubblewrap.command(), stop);
        if (!ran) return std::unexpected(ran.error());
        if (!bubblewrap.started(*ran)) {
            return fail(Failure::Kind::Ours, "sandbox.failed", {{"detail", ran->complaint()}});
        }
        return outcome_of(std::move(*ran), bubblewrap.ran_out_of_memory());
    });
    if (outcome || outcome.error().kind != Failure::Kind::Ours) return outcome;
    return std::unexpected(diagnose(outcome.error().message.args.at("detail")));
}

bool overlay_was_refused(const Result<Outcome>& outcome) {
    return !outcome && outcome.error().kind == Failure::Kind::Ours &&
           outcome.error().message.args.at("detail").contains("overlay");
}

}  // namespace

Result<Outcome> run(const Job& job, const std::stop_token& stop) {
    // Whether an overlay mounts depends on the layers' file systems as well as on the kernel, and a refusal
    // takes only milliseconds, so each job tries.
    const spdlog::stopwatch watch;
    auto outcome = run_once(job, Layering::Overlay, stop);
    if (overlay_was_refused(outcome)) outcome = run_once(job, Layering::Copy, stop);
    spdlog::debug("a sandbox took {:.2f} s: {}", watch.elapsed().count(), job.argv.back());
    return outcome;
}

Result<Support> inspect() {
    const bool total_memory = Cgroup::create(Limits{}.memory_bytes) != nullptr;
    Job job{.argv = {"true"}};
    if (const auto plain = run(job); !plain) return std::unexpected(plain.error());
    return disk::guarded([&]() -> Result<Support> {
        const disk::OwnedFolder trial(disk::make_unique_folder(fs::temp_directory_path() / "docent-"));
        for (const char* layer : {"lower", "upper"}) disk::make_folders(trial.path() / layer);
        job.mounts = {
            {.source = trial.path() / "lower", .target = "/trial", .layers = {trial.path() / "upper"}}};
        return Support{.total_memory = total_memory,
                       .overlay = run_once(job, Layering::Overlay, {}).has_value()};
    });
}

std::optional<Message> missing_devices(const std::vector<std::string>& capabilities) {
    static const RE2 kDevice("[INTX]PU|CUDA|ROCM|DCU|MLU|CUSTOM_DEVICE");
    std::string names;
    for (const std::string& capability : capabilities) {
        if (RE2::FullMatch(capability, kDevice)) names += capability + "\n";
    }
    if (names.empty()) return std::nullopt;
    return Message{.key = "sandbox.no-devices", .args = {{"names", names}}};
}

}  // namespace docent::checks::sandbox
