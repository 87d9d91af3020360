#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/engine/engine.hpp"
#include "checks/model/package_source.hpp"
#include "checks/project/environments/environments.hpp"
#include "checks/system/disk/files.hpp"
#include "checks/system/git/command.hpp"
#include "checks/system/sandbox/equipment.hpp"
#include "checks/system/sandbox/support.hpp"
#include "checks/tools/cuda/cuda.hpp"
#include "service/operations/doctor/diagnosis.hpp"

namespace docent::operations {

namespace {

namespace fs = std::filesystem;
namespace disk = checks::disk;
using enum Health;

constexpr std::string_view kFaultyModule = R"(COUNT: int = "one"


def two() -> int:
    """
    >>> two()
    3
    """
    return 2
)";

checks::Result<checks::Report> review_faulty_module() {
    return disk::guarded([]() -> checks::Result<checks::Report> {
        const disk::OwnedFolder scratch(
            disk::make_unique_folder(fs::temp_directory_path() / "docent-doctor-"));
        const fs::path repository = scratch.path() / "repository";
        disk::write_file(repository / "sample.py", kFaultyModule);
        return checks::git::output_of(checks::git::git_command(repository, {"init", "--quiet"}))
            .and_then([&](const std::string& /*output*/) {
                return checks::run({.mode = checks::Mode::Audit}, {.repository = repository,
                                                                   .cache_dir = scratch.path() / "cache",
                                                                   .repository_key = "doctor"});
            });
    });
}

void examine_review(Diagnoses& found) {
    const auto report = review_faulty_module();
    if (!report) return found.push_back({Broken, report.error().message});
    for (const checks::NotChecked& unchecked : report->not_checked)
        found.push_back({Broken, unchecked.reason});
    for (const auto& [rule, checker] :
         {std::pair("wrong-output", "doctest"), std::pair("type-error", "mypy")}) {
        const bool caught =
            std::ranges::contains(report->findings, std::string(rule), &checks::Finding::rule);
        found.push_back({caught ? Good : Broken,
                         {caught ? "doctor.checker-good" : "doctor.checker-blind", {{"checker", checker}}}});
    }
}

Diagnosis examine_packages(const config::ServerSettings& settings, checks::PackageSource source) {
    if (!is_private(source)) return {Good, {"doctor.packages-good", {{"source", settings.packages}}}};
    if (source == checks::PackageSource::Wheels && checks::disk::children(settings.packages).empty())
        return {Broken, {"env.no-wheels"}};
    if (settings.packages_allow.empty()) return {Warning, {"doctor.packages-for-nobody"}};
    return {Good,
            {"doctor.packages-private", {{"repositories", absl::StrJoin(settings.packages_allow, "\n")}}}};
}

void examine_environments(const config::ServerSettings& settings, Diagnoses& found) {
    if (const auto source = checks::package_source_of(settings.packages))
        found.push_back(examine_packages(settings, *source));
    const auto environments = checks::environments::Registry(settings.data_dir).list();
    if (!environments) return found.push_back({Broken, environments.error().message});
    for (const checks::environments::Environment& environment : *environments) {
        std::error_code unreadable;
        const bool there = fs::exists(environment.python, unreadable);
        found.push_back({there ? Good : Broken,
                         {there ? "doctor.environment-good" : "doctor.environment-gone",
                          {{"name", environment.name}, {"python", environment.python.string()}}}});
    }
}

}  // namespace

Diagnoses examine_checkers(const config::ServerSettings& settings) {
    const auto support = checks::sandbox::inspect();
    if (!support) return {{Broken, support.error().message}};

    Diagnoses found{{Good, {"doctor.sandbox-good"}}};
    found.push_back(support->total_memory ? Diagnosis{Good, {"doctor.memory-total"}}
                                          : Diagnosis{Warning, {"doctor.memory-per-process"}});
    if (!support->overlay) found.push_back({Warning, {"doctor.no-overlay"}});
    if (const auto missing = checks::sandbox::missing_devices(settings.capabilities)) {
        found.push_back({Warning, *missing});
    }
    if (std::ranges::contains(settings.capabilities, checks::sandbox::kGpu)) {
        const auto device = checks::cuda::run_kernel();
        found.push_back(device ? Diagnosis{Good, {"doctor.gpu-good", {{"device", *device}}}}
                               : Diagnosis{Broken, device.error().message});
    }
    examine_review(found);
    examine_environments(settings, found);
    return found;
}

}  // namespace docent::operations
