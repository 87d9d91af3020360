// The whole service, with reviews waiting.
#include <iostream>
#include <thread>

#include <nlohmann/json.hpp>

#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::bench {

namespace {

constexpr int kQueuedReviews = 20;
constexpr int kCommands = 9;

std::string module_with(std::string_view statement) {
    return fmt::format("def value() -> int:\n    \"\"\"\n    >>> {}\n    1\n    \"\"\"\n    return 1\n",
                       statement);
}

/// Opens them all before docent hears of the first.
std::vector<int> open_pulls(testing::World& world, testing::Repo& repo, int count,
                            std::string_view statement) {
    world.github.hold_deliveries();
    std::vector<int> numbers;
    numbers.reserve(count);
    for (int index = 0; index < count; ++index) {
        numbers.push_back(repo.open_pull(fmt::format("author-{}", index), "Add an example",
                                         {{fmt::format("m{}.py", index), module_with(statement)}}));
    }
    return numbers;
}

/// From the comment to the reply, for a command by someone new on an issue of its own.
double command_seconds(testing::Repo& repo, int issue) {
    // Longer than the pause between writes, and in no step with it.
    std::this_thread::sleep_for(std::chrono::milliseconds(2'300));
    return seconds([&] {
        repo.comment(issue, fmt::format("asker-{}", issue), "/help");
        testing::wait_until("a reply", [&] { return !repo.thread(issue).said().empty(); });
    });
}

}  // namespace

Figures busy_commands() {
    testing::World world({{"DOCENT_WRITE_INTERVAL_MS", "1000"}});
    testing::Repo repo = world.github.create_repository("example/busy", {{"README.md", "A sample.\n"}});
    std::vector<int> issues(2UZ * kCommands);
    for (int& issue : issues) issue = repo.open_issue("maintainer", "Questions", "Ask here.");
    world.settle();
    std::vector<double> idle;
    for (const int issue : issues | std::views::take(kCommands)) idle.push_back(command_seconds(repo, issue));

    const std::vector<int> pulls = open_pulls(world, repo, 2 * kQueuedReviews, "min(range(1, 200_000_000))");
    world.github.release_deliveries();
    world.github.drain_deliveries();
    std::vector<double> busy;
    for (const int issue : issues | std::views::drop(kCommands)) busy.push_back(command_seconds(repo, issue));
    const auto is_waiting = [&](int pull) { return repo.thread(pull).check().conclusion.empty(); };
    require(std::ranges::count_if(pulls, is_waiting) >= kQueuedReviews, "the queue ran dry");
    return {{"A command's reply while 20 or more reviews wait, beside an idle service", "s", median(busy),
             median(idle), at_most(2)}};
}

Figures throughput() {
    constexpr int kPulls = 60;
    testing::World world;
    testing::Repo repo = world.github.create_repository("example/steady", {{"README.md", "A sample.\n"}});
    repo.open_pull("author", "Warm the caches", {{"first.py", module_with("value()")}});
    world.settle();
    const std::vector<int> pulls = open_pulls(world, repo, kPulls, "value()");
    const double taken = seconds([&] {
        world.github.release_deliveries();
        world.settle();
    });
    for (const int pull : pulls)
        require(repo.thread(pull).check().conclusion == "success", "a review failed");
    std::cout << fmt::format(
        "| throughput | One-file reviews from webhook to check run, unpaced | {:.0f} an hour | | | |\n",
        kPulls / taken * 3600);
    return {};
}

}  // namespace docent::bench
