// The server with a hundred runners. They are stand-ins: each takes checks from a real Valkey as `docent
// runner` does, and then only waits.
#include <deque>

#include <nlohmann/json.hpp>

#include "service/github/throttle.hpp"
#include "service/runners/runner.hpp"
#include "tests/bench/rows.hpp"
#include "tests/e2e/runners/machines.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::bench {

namespace {

constexpr int kStandIns = 100;
constexpr int kStandInOwners = 10;
constexpr int kStandInPulls = 1000;
constexpr std::chrono::seconds kStandInCheck{5};
constexpr double kChecksAnHour = 50'000;

std::vector<testing::Repo> open_backlog(testing::World& world) {
    std::vector<testing::Repo> repos;
    for (int owner = 0; owner < kStandInOwners; ++owner) {
        repos.push_back(world.github.create_repository(fmt::format("owner-{}/project", owner),
                                                       {{"README.md", "A sample.\n"}}));
        for (int index = 0; index < kStandInPulls / kStandInOwners; ++index)
            repos.back().open_pull("maintainer", "Add notes", {{"notes.md", std::to_string(index)}});
    }
    testing::wait_until("only checks to be left", [&] {
        const auto queue = world.get_json("/readyz").at("queue");
        return queue.at("pending") == kStandInPulls && queue.at("running") == 0;
    });
    return repos;
}

}  // namespace

Figures stand_in_runners() {
    const testing::ValkeyServer valkey;
    testing::World world({{"DOCENT_QUEUE_URL", valkey.url()}, {"DOCENT_CHECK_WORKERS", "0"}});
    const std::vector<testing::Repo> repos = open_backlog(world);

    const testing::TempDir folder;
    const config::ServerSettings settings{
        .data_dir = folder.path(), .check_workers = 1, .queue = valkey.address()};
    std::atomic<int> checked = 0;
    const runners::Work wait{.judge = [&](const worker::Order& order, const worker::Caller& caller) {
        checked += github::pause_until(std::chrono::steady_clock::now() + kStandInCheck, caller.stop) ? 1 : 0;
        return checks::Result<checks::Report>({.head = *order.request.head});
    }};
    spdlog::set_level(spdlog::level::warn);
    std::deque<runners::Runner> stand_ins;
    const double taken = seconds([&] {
        for (int made = 0; made < kStandIns; ++made) stand_ins.emplace_back(settings, wait);
        while (checked < kStandInPulls && world.get("/healthz").status == 200)
            std::this_thread::sleep_for(std::chrono::milliseconds(250));
        world.settle();
    });
    require(checked == kStandInPulls, "a check did not run exactly once");
    for (const testing::Repo& repo : repos) {
        require(std::ranges::count(repo.check_runs(), "success", &testing::CheckRun::conclusion) ==
                    kStandInPulls / kStandInOwners,
                "a check run did not end well");
    }
    const double busy = static_cast<double>(kStandInPulls * kStandInCheck.count()) / kStandIns / taken;
    return {{"Checks on 100 stand-in runners that only wait 5 s, to the check run, unpaced", "an hour",
             kStandInPulls / taken * 3600, kChecksAnHour, at_least(1)},
            {"Share of that time for which the stand-ins were busy", "%", 100 * busy},
            {"The server's memory, at its highest", "MiB", peak_mib(world.pid())}};
}

}  // namespace docent::bench
