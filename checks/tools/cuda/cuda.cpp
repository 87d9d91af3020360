#include "checks/tools/cuda/cuda.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/sandbox/equipment.hpp"

namespace docent::checks::cuda {
namespace {

Result<std::string> run_probe() {
    const disk::OwnedFolder cache(
        disk::make_unique_folder(std::filesystem::temp_directory_path() / "docent-cuda-"));
    const auto outcome = find_pythons({.cache_dir = cache.path()}).and_then([](const Pythons& pythons) {
        sandbox::Job job = probe_job(pythons, pythons.own, "tools.cuda.kernel");
        sandbox::equip(job, {sandbox::kGpu});
        return sandbox::run(job);
    });
    if (!outcome) return std::unexpected(outcome.error());
    if (outcome->succeeded()) return std::string(absl::StripAsciiWhitespace(outcome->out));
    const std::string_view said = absl::StripAsciiWhitespace(outcome->err);
    if (said.empty()) return fail(Failure::Kind::User, "gpu.silent");
    return fail(Failure::Kind::User, "gpu.no_kernel",
                {{"detail", std::string(said.substr(said.rfind('\n') + 1))}});
}

}  // namespace

Result<std::string> run_kernel() {
    return disk::guarded(run_probe);
}

std::optional<Message> refuse_unproven_gpu(std::vector<std::string>& capabilities) {
    if (!std::ranges::contains(capabilities, sandbox::kGpu)) return std::nullopt;
    const auto ran = run_kernel();
    if (ran) return std::nullopt;
    std::erase(capabilities, sandbox::kGpu);
    return ran.error().message;
}

}  // namespace docent::checks::cuda
