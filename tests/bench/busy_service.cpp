// The whole service, with reviews waiting.
#include <thread>

#include <nlohmann/json.hpp>

#include "tests/bench/rows.hpp"
#include "tests/bench/served_project.hpp"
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

/// Reviews that keep every core busy for some seconds each.
void ask_for_slow_reviews(testing::World& world, testing::Repo& repo, int count) {
    open_pulls(world, repo, count, "min(range(1, 200_000_000))");
    world.github.release_deliveries();
    world.github.drain_deliveries();
}

double waiting_in(testing::World& world, std::string_view queue) {
    return metric_of(world, fmt::format(R"(docent_queue_jobs{{queue="{}",state="pending"}})", queue));
}

void require_backlog(testing::World& world) {
    require(waiting_in(world, "check") >= kQueuedReviews, "the queue ran dry");
}

/// From the comment to its reply and its reaction, for a command by someone new on an issue of its own.
/// The times are the fake GitHub's, since polling it would compete with docent.
double command_seconds(testing::World& world, testing::Repo& repo, int issue) {
    const std::chrono::duration<double> asked = std::chrono::system_clock::now().time_since_epoch();
    const std::int64_t comment = repo.comment(issue, fmt::format("asker-{}", issue), "/help");
    // In no step with the pause between writes, and long enough to leave a turn for other writes.
    std::this_thread::sleep_for(std::chrono::milliseconds(3'300));
    std::vector<double> answers;
    for (const testing::LoggedRequest& request : world.github.requests()) {
        const bool answer = request.path.ends_with(fmt::format("/issues/{}/comments", issue)) ||
                            request.path.ends_with(fmt::format("/comments/{}/reactions", comment));
        if (answer && request.method == "POST") answers.push_back(request.time - asked.count());
    }
    require(answers.size() == 2, "the command was not answered");
    return std::ranges::max(answers);
}

/// From opening a one-file pull request to its finished check run.
double review_seconds(testing::Repo& repo, int round) {
    return seconds([&] {
        const int pull = repo.open_pull("author", "Add an example",
                                        {{fmt::format("m{}.py", round), module_with("value()")}});
        testing::wait_until("the check", [&] { return repo.thread(pull).check().conclusion == "success"; });
    });
}

}  // namespace

Figures busy_commands() {
    testing::World world({{"DOCENT_WRITE_INTERVAL_MS", "1000"}});
    testing::Repo repo = world.github.create_repository("example/busy", {{"README.md", "A sample.\n"}});
    std::vector<int> issues(2UZ * kCommands + 1);
    for (int& issue : issues) issue = repo.open_issue("maintainer", "Questions", "Ask here.");
    world.settle();
    const auto time_commands = [&](auto some) {
        std::vector<double> times;
        for (const int issue : some) times.push_back(command_seconds(world, repo, issue) * 1000);
        return median(times);
    };
    const double idle = time_commands(issues | std::views::take(kCommands));
    ask_for_slow_reviews(world, repo, kQueuedReviews);
    const double in_burst = time_commands(issues | std::views::drop(2 * kCommands));
    ask_for_slow_reviews(world, repo, 2 * kQueuedReviews);
    testing::wait_until("the reviews to be queued", [&] { return waiting_in(world, "event") == 0; });
    const double busy = time_commands(issues | std::views::drop(kCommands) | std::views::take(kCommands));
    require_backlog(world);
    return {{"A command's answer while 20 or more reviews wait, beside an idle service", "ms", busy, idle,
             at_most(2)},
            {"One that arrives straight after the deliveries of 20 pull requests", "ms", in_burst, idle,
             at_most(2)}};
}

Figures fairness() {
    constexpr int kRounds = 3;
    testing::World world({{"DOCENT_WRITE_INTERVAL_MS", "1000"}});
    testing::Repo busy = world.github.create_repository("example/busy", {{"README.md", "A sample.\n"}});
    testing::Repo quiet = world.github.create_repository("example/quiet", {{"README.md", "A sample.\n"}});
    int round = 0;
    const auto time_reviews = [&] {
        std::vector<double> times(kRounds);
        for (double& time : times) time = review_seconds(quiet, ++round);
        return median(times);
    };
    review_seconds(quiet, round);
    const double alone = time_reviews();
    ask_for_slow_reviews(world, busy, 3 * kQueuedReviews);
    const double beside_backlog = time_reviews();
    require_backlog(world);
    return {{"A review while 20 or more slow ones wait in another repository, beside an idle service", "s",
             beside_backlog, alone}};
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
    return {{"One-file reviews from webhook to check run, unpaced", "an hour", kPulls / taken * 3600}};
}

}  // namespace docent::bench
