// Ten times the input should take no more than ten times as long.
#include <nlohmann/json.hpp>

#include "service/cli/parse/readings.hpp"
#include "service/review/anchor.hpp"
#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"
#include "webhooks/commands.hpp"
#include "webhooks/events.hpp"

namespace docent::bench {

namespace {

constexpr std::size_t kLargeText = 650'000;
constexpr int kRounds = 15;
constexpr int kTasksOnBoard = 500;

struct Parser {
    std::string name;
    std::string opening;
    std::string repeated;  ///< `{0}` is a running number.
    std::function<void(std::string_view)> parse;
};

double least_milliseconds(const std::function<void()>& work) {
    std::vector<double> times(kRounds);
    for (double& time : times) time = seconds(work) * 1000;
    return percentile(times, 0);
}

double parse_milliseconds(const Parser& parser, std::size_t bytes) {
    std::string text = parser.opening;
    for (int number = 1; text.size() < bytes; ++number)
        text += fmt::format(fmt::runtime(parser.repeated), 100'000 + number);
    return least_milliseconds([&] { parser.parse(text); });
}

/// The requests that the page makes for a repository whose boards hold this many tasks.
double page_milliseconds(int boards) {
    testing::World world;
    std::string config = "campaigns:\n";
    for (int board = 1; board <= boards; ++board)
        config += fmt::format("  - {{id: c{0}, markers: ['[C{0}]'], issue: {0}}}\n", board);
    testing::Repo repo = world.github.create_repository("example/large", {{".github/docent.yml", config}});
    std::string table = "| ID | File | Claimant | PR |\n|---|---|---|---|\n";
    for (int task = 1; task <= kTasksOnBoard; ++task)
        table += fmt::format("| 🔵{0} | `pkg/m{0}.py` |  |  |\n", task);
    for (int board = 1; board <= boards; ++board) repo.open_issue("maintainer", "Tasks", table);
    world.settle();
    const std::string tasks = "/api/v1/repos/example/large/tasks";
    require(!world.get_json(fmt::format("{}?page={}", tasks, boards * kTasksOnBoard / 100))["tasks"].empty(),
            "tasks are missing");
    return least_milliseconds([&] {
        for (const std::string& target :
             {std::string("/api/v1/dashboard"), tasks, tasks + "?status=open&page=5"}) {
            require(world.get(target).status == 200, target);
        }
    });
}

}  // namespace

Figures parser_growth() {
    const std::vector<config::Campaign> campaigns{{.id = "typing", .markers = {"[Typing]"}}};
    const std::vector<Parser> parsers{
        {"title", "[Typing]", "[A-{0}] and ",
         [&](auto text) { std::ignore = cli::title_reading(text, campaigns); }},
        {"sign-up", "", "【报名】：A-{0}\n\n> quoted\n\n",
         [](auto text) { std::ignore = cli::comment_reading(text); }},
        {"command", "", "/claim {0}\n`code`\n", [](auto text) { std::ignore = webhooks::commands_in(text); }},
        {"report name", "[WeeklyReport] ", "name {0}.8 ~ ",
         [](auto text) { std::ignore = cli::report_reading(text); }},
        {"board", "| ID | File | Claimant | PR |\n|---|---|---|---|\n",
         "| 🚧{0} | `pkg/m{0}.py` | 🚧@user-a | #{0} |\n",
         [](auto text) { std::ignore = cli::board_reading(text); }},
        {"patch", "", "@@ -{0},1 +{0},2 @@\n a\n+b\n",
         [](auto text) { std::ignore = review::hunks_of(text); }},
        {"event", "{\"zen\": [", "{{\"id\": {0}}},",
         [](auto text) { std::ignore = webhooks::parse_event("ping", std::string(text) + "0]}"); }}};
    Figures figures;
    for (const Parser& parser : parsers) {
        figures.push_back({fmt::format("The {} parser on 650 KB, beside 65 KB", parser.name), "ms",
                           parse_milliseconds(parser, kLargeText),
                           parse_milliseconds(parser, kLargeText / 10), at_most(10)});
    }
    return figures;
}

Figures dashboard_growth() {
    return {{"Totals and two task pages with 5,000 tasks stored, beside 500", "ms", page_milliseconds(10),
             page_milliseconds(1), at_most(10)}};
}

}  // namespace docent::bench
