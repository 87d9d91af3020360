#include "service/worker/runner.hpp"

#include <semaphore>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "service/worker/crew.hpp"
#include "service/worker/data_folder.hpp"
#include "service/worker/events.hpp"
#include "service/worker/retries.hpp"
#include "service/worker/verdict.hpp"
#include "storage/deliveries.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::worker {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;

constexpr auto kPatience = 60s;

/// A service that knows one repository, and whose jobs have no need to call GitHub.
struct Service : testing::ScratchDatabase {
    Service() { save_repository(); }

    void save_repository() {
        database->write([&](auto& transaction) { storage::save_repository(transaction, repository); });
    }

    void deliver(const std::string& event, const std::string& body) {
        database->write([&](storage::Transaction& transaction) {
            storage::add_delivery(transaction,
                                  {.guid = std::to_string(++deliveries), .event = event, .body = body});
        });
    }

    void deliver_issue(int number, const std::string& owner = "example") {
        const json payload{
            {"action", "reopened"},
            {"installation", {{"id", 7}}},
            {"issue", {{"number", number}}},
            {"repository",
             {{"id", 1}, {"full_name", owner + "/repo"}, {"private", true}, {"owner", {{"login", owner}}}}}};
        deliver("issues", payload.dump());
    }

    void ask(const std::string& kind) {
        database->write(
            [&](auto& transaction) { storage::enqueue(transaction, {.kind = kind, .thread = {1, 0}}); });
    }

    void record_events() {
        features.on_event.emplace_back([this](Context&, const webhooks::Event& event) {
            seen.push_back(event.as<webhooks::IssueEvent>()->issue.number);
            return Outcome{};
        });
    }

    storage::QueueCounts counts() {
        return database->read([](const auto& transaction) { return storage::count_jobs(transaction); });
    }

    storage::Repository repository{.id = 1, .installation_id = 7, .full_name = "example/repo"};
    config::ServerSettings settings{.allowed_owners = {"example"}, .write_interval = 0ms};
    std::unique_ptr<github::App> app = github::App::create({.api_url = "http://127.0.0.1:1"}).value();
    Services services{.settings = settings, .database = *database, .github = *app};
    Features features;
    Runner runner{services, features};
    int deliveries = 0;
    std::vector<int> seen;
};

TEST_CASE_FIXTURE(Service,
                  "events reach the features in order, past those that are malformed or not allowed") {
    record_events();
    deliver_issue(1);
    deliver("issues", "{not JSON");
    deliver("issues", std::string(100'000, '['));
    deliver("issues", R"({"action": null, "issue": null, "repository": null})");
    deliver("ping", "{}");
    deliver_issue(2, "stranger");
    deliver_issue(3);
    runner.drain();
    CHECK(seen == std::vector{1, 3});
    CHECK(counts().pending + counts().failed == 0);
}

TEST_CASE_FIXTURE(Service,
                  "a hook that throws stops no other, and its event is handled again after the delay") {
    features.on_event.emplace_back([&](Context&, const webhooks::Event&) {
        return seen.empty() ? throw std::runtime_error("once") : Outcome{};
    });
    record_events();
    deliver_issue(1);
    runner.drain();
    CHECK(seen == std::vector{1});
    CHECK(counts().pending == 1);
    clock.advance(settings.retry_delay);
    runner.drain();
    CHECK(seen == std::vector{1, 1});
    CHECK(counts().pending == 0);
}

TEST_CASE_FIXTURE(Service, "a write is put down to the delivery that led to it") {
    std::string delivery;
    features.on_event.emplace_back([&](Context&, const webhooks::Event&) {
        ask("note");
        return Outcome{};
    });
    features.jobs["note"] = [&](Context&, const storage::Job& job) {
        delivery = job.delivery;
        return Outcome{};
    };
    deliver_issue(1);
    runner.drain();
    CHECK(delivery == "1");
}

TEST_CASE_FIXTURE(Service, "the jobs of a repository that cannot be reached wait for it") {
    int runs = 0;
    features.jobs["note"] = [&](Context&, const storage::Job&) {
        ++runs;
        return Outcome{};
    };
    ask("note");
    deliver("installation",
            R"({"action": "deleted", "installation": {"id": 7, "account": {"login": "example"}}})");
    runner.drain();
    CHECK(runs == 0);
    CHECK(counts().pending + counts().failed == 0);
    repository.installation_id = 8;
    save_repository();
    runner.drain();
    CHECK(runs == 1);
}

TEST_CASE_FIXTURE(Service, "a job of an unknown kind is kept as failed") {
    ask("from a later version");
    runner.drain();
    CHECK(counts().failed == 1);
}

TEST_CASE_FIXTURE(Service, "a stop interrupts the job in hand and puts it back unblamed") {
    std::binary_semaphore started(0);
    features.on_event.emplace_back([&](Context& context, const webhooks::Event&) -> Outcome {
        std::binary_semaphore stopped(0);
        const std::stop_callback on_stop(context.stop, [&] { stopped.release(); });
        started.release();
        stopped.acquire();
        return passing_error("stopped");
    });
    {
        const Crew crew(services, features);
        deliver_issue(1);
        REQUIRE(started.try_acquire_for(kPatience));
    }
    CHECK(runner.take(storage::Queue::Event).value().failures == 0);
}

TEST_CASE_FIXTURE(Service, "a write that was in hand when docent died waits until it would have landed") {
    ask("note");
    REQUIRE(runner.take(storage::Queue::Write));
    {
        const Crew crew(services, features);
    }
    CHECK(counts().pending == 1);
    CHECK_FALSE(runner.take(storage::Queue::Write));
    clock.advance(settings.late_write);
    CHECK(runner.take(storage::Queue::Write));
}

TEST_CASE_FIXTURE(Service, "a timer runs at start, and again when the clock has moved on by its period") {
    std::counting_semaphore<> ticks(0);
    features.timers.push_back(
        {.name = "daily", .period = 24h, .run = [&](const std::stop_token&) { ticks.release(); }});
    const Crew crew(services, features);
    REQUIRE(ticks.try_acquire_for(kPatience));
    CHECK_FALSE(ticks.try_acquire());
    clock.advance(24h);
    CHECK(ticks.try_acquire_for(kPatience));
}

TEST_CASE("a data folder has one holder at a time") {
    const testing::TempDir folder;
    {
        const auto first = lock_data_folder(folder / "new/data");
        REQUIRE(first);
        CHECK(lock_data_folder(folder / "new/data").error().message.key == "serve.folder_in_use");
    }
    CHECK(lock_data_folder(folder / "new/data"));
}

TEST_CASE("each reviewer's last word counts, and a request for changes outweighs an approval") {
    using storage::ReviewState;
    const auto by = [](storage::Id person, const char* state) {
        return webhooks::Review{.author = {.id = person, .is_bot = person == 0}, .state = state};
    };
    CHECK(decision_of({by(0, "approved"), by(1, "commented")}).verdict == ReviewState::None);
    CHECK(decision_of({by(1, "changes_requested"), by(1, "approved"), by(1, "commented")}).verdict ==
          ReviewState::Approved);
    CHECK(decision_of({by(1, "changes_requested"), by(2, "approved")}).verdict ==
          ReviewState::ChangesRequested);
    CHECK(decision_of({by(1, "dismissed")}).verdict == ReviewState::None);
}

}  // namespace
}  // namespace docent::worker
