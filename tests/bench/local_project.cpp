#include "tests/bench/local_project.hpp"

#include <thread>

#include <nlohmann/json.hpp>

#include "checks/system/process/process.hpp"
#include "tests/bench/measure.hpp"
#include "tests/e2e/support/child.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {

std::vector<std::string> LocalProject::command(const std::string& head) const {
    std::vector<std::string> argv{testing::docent_binary(),
                                  "review",
                                  "--repo",
                                  repository.path(),
                                  "--base",
                                  "main",
                                  "--head",
                                  head,
                                  "--format",
                                  "json"};
    argv.append_range(options_);
    return argv;
}

nlohmann::json LocalProject::run(std::vector<std::string> argv) const {
    const auto outcome =
        testing::must(checks::process::run({.argv = std::move(argv),
                                            .environment = {{"XDG_CACHE_HOME", cache_.path()}},
                                            .timeout = std::chrono::hours(1)}));
    require(!outcome.out.empty(), outcome.err);
    return nlohmann::json::parse(outcome.out);
}

void LocalProject::audit() const {
    std::vector<std::string> argv{testing::docent_binary(), "audit",    "--repo",
                                  repository.path(),        "--format", "json"};
    argv.append_range(options_);
    const nlohmann::json audited = run(argv);
    require(audited["examples"]["passed"] > 0, audited["not_checked"].dump());
}

nlohmann::json LocalProject::report(const std::string& head) const {
    return run(command(head));
}

nlohmann::json LocalProject::review(const std::string& head) const {
    auto report = run(command(head));
    require(report["not_checked"].empty(), report["not_checked"].dump());
    return report;
}

double LocalProject::peak_mib_of_review() const {
    testing::Child child(command("HEAD"), {{"XDG_CACHE_HOME", cache_.path()}}, cache_ / "log");
    double peak = 0;
    for (; child.running(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        peak = std::max(peak, resident_mib(child.pid()));
    }
    require(child.wait() == 0, "the review failed");
    return peak;
}

}  // namespace docent::bench
