// The same crowd twice: once in calm, and once with everything going wrong that can.
// DOCENT_STORM=long or huge runs a larger one, and DOCENT_STORM_SEED picks another crowd and other faults.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <set>
#include <thread>

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "storage/deliveries.hpp"
#include "tests/e2e/faults/crowd.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::testing {
namespace {

struct Plan {
    int rounds;
    int deliveries_per_round;
    int kills_per_round;
    int repositories = 1;  ///< In the storm, the crowd does the same in each, one after another.
    std::size_t pulls_with_code = 1000;
    int seed = 1;
};

/// Both are within what docent allows for: DOCENT_LATE_WRITE_MS, and its four first retries.
constexpr int kLateWriteMs = 200;
constexpr int kLagMs = 250;

Plan chosen_plan() {
    const std::map<std::string, Plan> plans{
        {"short", {2, 25, 2}}, {"long", {10, 50, 2}}, {"huge", {2, 210, 2, 20, 4}}};
    const char* size = std::getenv("DOCENT_STORM");
    Plan plan = plans.at(size != nullptr ? size : "short");
    if (const char* seed = std::getenv("DOCENT_STORM_SEED")) plan.seed = std::stoi(seed);
    return plan;
}

/// By what it describes, such as "#3 reviews".
using EndState = std::map<std::string, std::string>;

/// Sorted, since posts may be made in any order, and without the ids that GitHub hands out as they come.
template <typename Posted>
std::string describe(const std::vector<Posted>& posts) {
    std::multiset<std::string> texts;
    for (const Post& post : posts) {
        std::string text = fmt::format("{} {}: {}", post.author, post.reactions, post.body);
        RE2::GlobalReplace(&text, R"(\b\d{10}\b)", "ID");
        // /help shows a task that is open when it is answered.
        RE2::GlobalReplace(&text, R"(`typing:A-\d+`)", "`typing:A-N`");
        texts.insert(std::move(text));
    }
    return fmt::to_string(fmt::join(texts, "\n"));
}

EndState end_state(World& world, const Crowd& crowd) {
    EndState state;
    for (int number = 1; number <= crowd.threads(); ++number) {
        const Thread thread = crowd.repo().thread(number);
        const auto part = [&](std::string_view name) -> auto& {
            return state[fmt::format("#{} {}", number, name)];
        };
        part("body") = thread.body;
        part("labels") = fmt::format("{}", std::set(thread.labels.begin(), thread.labels.end()));
        part("comments") = describe(thread.comments);
        part("reviews") = describe(thread.reviews);
        part("line comments") = describe(thread.line_comments);
        for (const LineComment& comment : thread.line_comments)
            part("threads") += fmt::format("resolved: {}\n{}\n", comment.resolved, describe(comment.replies));
        part("people's reviews") = describe(thread.peoples_reviews);
        part("commits") = fmt::format("{} {}", thread.head, thread.app_commits);
        part("check") = thread.check().conclusion + "\n" + thread.check().text;
    }
    for (const CheckRun& run : crowd.repo().check_runs()) {
        if (std::ranges::contains(crowd.queued(), run.commit))
            state["queue " + run.commit] += "queue: " + run.conclusion;
    }
    const auto listed = world.get_json(fmt::format("/api/v1/repos/{}/tasks", crowd.repo().full_name()));
    for (const auto& task : listed.at("tasks")) {
        state["task " + task.at("id").get<std::string>()] =
            task.at("status").dump() + task.at("claimants").dump() + task.at("prs").dump();
    }
    const std::string name = crowd.repo().full_name();
    for (std::string& text : state | std::views::values) absl::StrReplaceAll({{name, "REPOSITORY"}}, &text);
    return state;
}

/// Each of docent's posts ends in a marker that names its purpose.
void check_nothing_is_posted_twice(const Crowd& crowd) {
    for (int number = 1; number <= crowd.threads(); ++number) {
        const Thread thread = crowd.repo().thread(number);
        std::vector<Post> posts = thread.said();
        posts.insert(posts.end(), thread.reviews.begin(), thread.reviews.end());
        posts.insert(posts.end(), thread.line_comments.begin(), thread.line_comments.end());
        std::set<std::string> markers;
        for (const Post& post : posts) {
            CHECK_MESSAGE(markers.insert(post.body.substr(post.body.rfind("<!-- docent"))).second, post.body);
        }
    }
    for (const CheckRun& run : crowd.repo().check_runs()) CHECK(run.status == "completed");
}

/// Only docent's database tells a delivery that it missed from one whose acknowledgement was cut off.
void wait_for_catching_up(World& world) {
    const storage::SystemClock clock;
    const auto database = storage::Database::open(world.data_dir() / "docent.db", clock).value();
    wait_until("docent to ask for the deliveries it missed", [&] {
        world.settle();
        const auto attempts = world.github.deliveries();
        return database->read([&](const storage::Transaction& transaction) {
            return std::ranges::all_of(attempts, [&](const Delivery& attempt) {
                return storage::has_delivery(transaction, attempt.guid);
            });
        });
    });
    world.settle();
}

EndState calm_run(const Plan& plan) {
    World world;
    Crowd crowd(world.github, "example/busy", plan.seed, plan.pulls_with_code);
    world.settle();
    for (int round = 0; round < plan.rounds; ++round) {
        world.github.hold_deliveries();
        crowd.play_round(plan.deliveries_per_round);
        world.github.release_deliveries();
        world.settle();
    }
    return end_state(world, crowd);
}

/// Returns how many deliveries were sent.
int play_in_storm(World& world, Crowd& crowd, const Plan& plan, std::mt19937& random) {
    int sent = 0;
    for (int round = 0; round < plan.rounds; ++round) {
        world.github.hold_deliveries();
        world.github.lag_reads(crowd.repo(), "/(issues|pulls)", 1000, kLagMs);
        crowd.play_round(plan.deliveries_per_round);
        sent += world.github.release_deliveries(static_cast<int>(1 + random() % 1'000'000),
                                                plan.deliveries_per_round / 5);
        for (int kill = 0; kill < plan.kills_per_round; ++kill) {
            // From 10 ms, while deliveries still arrive, to 2.5 s, while reviews are posted.
            std::this_thread::sleep_for(std::chrono::milliseconds(10 << random() % 9));
            world.stop(SIGKILL);
            world.start();
        }
        wait_for_catching_up(world);
    }
    return sent;
}

void report(World& world, int sent, int kills) {
    const auto missed = std::ranges::count(world.github.deliveries(), 0, &Delivery::status_code);
    const auto lags = world.github.control("lags", {});
    MESSAGE(
        fmt::format("{} deliveries sent, {} attempts missed, {} kills, {} of {} calls failed, {} writes "
                    "landed late, {} reads lagged",
                    sent, missed, kills, world.github.fault_hits(), world.github.requests().size(),
                    lags.at("late_writes").get<int>(), lags.at("stale_reads").get<int>()));
    std::cout.flush();  // The huge form takes long, and its output goes to a file.
}

TEST_CASE("shuffled and repeated deliveries, kills and a failing, lagging GitHub end as a calm run does") {
    const Plan plan = chosen_plan();
    const EndState calm = calm_run(plan);
    const std::string everything = fmt::to_string(fmt::join(calm | std::views::values, "\n"));
    for (const char* sign : {"Welcome", "suggestion", "claimed", "in_review", "I committed", "Dismissed by",
                             "resolved: true", "queue: failure", "ready"}) {
        CHECK_MESSAGE(everything.contains(sign), "the crowd caused no ", std::string(sign));
    }

    World world(
        {{"DOCENT_CATCH_UP_SECONDS", "5"}, {"DOCENT_LATE_WRITE_MS", std::to_string(2 * kLateWriteMs)}});
    world.github.fail_at_random(plan.seed, 0.1, kLateWriteMs);
    std::mt19937 random(plan.seed);
    int sent = 0;
    for (int repository = 1; repository <= plan.repositories; ++repository) {
        CAPTURE(repository);
        Crowd crowd(world.github, fmt::format("example/busy-{}", repository), plan.seed,
                    plan.pulls_with_code);
        world.settle();
        sent += play_in_storm(world, crowd, plan, random);
        report(world, sent, repository * plan.rounds * plan.kills_per_round);
        check_nothing_is_posted_twice(crowd);
        const EndState stormy = end_state(world, crowd);
        REQUIRE(stormy.size() == calm.size());
        for (const auto& [what, expected] : calm) {
            CAPTURE(what);
            CHECK(stormy.at(what) == expected);
        }
    }
}

}  // namespace
}  // namespace docent::testing
