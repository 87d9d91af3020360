// Ten times the input should take no more than ten times as long.
#include <nlohmann/json.hpp>

#include "checks/system/process/process.hpp"
#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/results.hpp"

namespace docent::bench {

namespace {

constexpr std::size_t kLargeText = 650'000;
constexpr int kRounds = 31;
constexpr int kTasksOnBoard = 500;
const std::string kTasks = "/api/v1/repos/example/large/tasks";

std::string time_parser(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), testing::binary_dir() / "bin/time_parser");
    const auto outcome = testing::must(checks::process::run({.argv = arguments}));
    require(outcome.succeeded(), outcome.complaint());
    return outcome.out;
}

/// A service whose boards hold 500 tasks each, half of them claimed.
class Boards {
public:
    explicit Boards(int count) {
        std::string config = "campaigns:\n";
        for (int board = 1; board <= count; ++board)
            config += fmt::format("  - {{id: c{0}, markers: ['[C{0}]'], issue: {0}}}\n", board);
        testing::Repo repo =
            world_.github.create_repository("example/large", {{".github/docent.yml", config}});
        world_.github.add_user("user-a");
        std::string table = "| ID | File | Claimant | PR |\n|---|---|---|---|\n";
        for (int task = 1; task <= kTasksOnBoard; ++task) {
            table += task % 2 == 0 ? fmt::format("| 🔵{0} | `pkg/m{0}.py` |  |  |\n", task)
                                   : fmt::format("| 🙋{0} | `pkg/m{0}.py` | 🙋@user-a |  |\n", task);
        }
        for (int board = 1; board <= count; ++board) repo.open_issue("maintainer", "Tasks", table);
        world_.settle();
        require(world_.get_json(kTasks + "?claimants=user-a")["total"] == count * kTasksOnBoard / 2,
                "tasks are missing");
    }

    double milliseconds(const std::vector<std::string>& targets) {
        return 1000 * seconds([&] {
                   for (const std::string& target : targets)
                       require(world_.get(target).status == 200, target);
               });
    }

private:
    testing::World world_;
};

}  // namespace

Figures parser_growth() {
    Figures figures;
    const std::vector<std::string> names = absl::StrSplit(time_parser({}), '\n', absl::SkipEmpty());
    for (const std::string& name : names) {
        const auto on = [&](std::size_t bytes) {
            return [&name, bytes] { return std::stod(time_parser({name, std::to_string(bytes)})); };
        };
        const auto [large, small] = in_turns(kRounds, on(kLargeText), on(kLargeText / 10));
        figures.push_back(
            {fmt::format("The {} parser on 650 KB, beside 65 KB", name), "ms", large, small, at_most(10)});
    }
    return figures;
}

Figures dashboard_growth() {
    Boards many(10);
    Boards few(1);
    const auto figure = [&](std::string_view what, const std::vector<std::string>& targets) -> Figure {
        const auto [large, small] = in_turns(
            kRounds, [&] { return many.milliseconds(targets); }, [&] { return few.milliseconds(targets); });
        return {fmt::format("{} with 5,000 tasks stored, beside 500", what), "ms", large, small, at_most(10)};
    };
    return {
        figure("Totals and two task pages", {"/api/v1/dashboard", kTasks, kTasks + "?status=open&page=2"}),
        figure("The campaigns' charts", {"/api/v1/repos/example/large/campaigns"}),
        figure("A search of the tasks", {kTasks + "?q=m12"})};
}

}  // namespace docent::bench
