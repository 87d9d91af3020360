// The outbox and the record of installations, against the fake GitHub.
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/worker/installations.hpp"
#include "service/worker/outbox.hpp"
#include "service/worker/retries.hpp"
#include "service/worker/runner.hpp"
#include "storage/deliveries.hpp"
#include "storage/pulls.hpp"
#include "tests/e2e/support/fake_github.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::worker {
namespace {

/// A service that has heard of one public repository, through an issue that was reopened in it.
struct Installed : testing::ScratchDatabase {
    Installed() {
        install_outbox(features);
        deliver_opening();
    }

    /// Always tells of the repository as it was at first.
    void deliver_opening() {
        const nlohmann::json payload{{"action", "reopened"},
                                     {"installation", {{"id", installation}}},
                                     {"issue", {{"number", thread.number}}},
                                     {"repository",
                                      {{"id", repo.id()},
                                       {"full_name", "example/first"},
                                       {"private", false},
                                       {"default_branch", "main"}}}};
        change([&](storage::Transaction& transaction) {
            storage::add_delivery(
                transaction,
                {.guid = std::to_string(++deliveries), .event = "issues", .body = payload.dump()});
        });
    }

    /// Commits `body`, and runs the jobs it asked for with one retry.
    void change(const std::function<void(storage::Transaction&)>& body) {
        database->write(body);
        runner.drain();
        clock.advance(settings.retry_delay);
        runner.drain();
    }

    void post(const NewComment& comment) {
        change([&](auto& transaction) { post_comment(transaction, comment); });
    }

    void keep(const std::string& body) {
        change([&](auto& transaction) {
            keep_comment(transaction, {.thread = thread, .key = "status", .body = body});
        });
    }

    storage::Repository after_hourly_read() {
        installations_timer(services).run({});
        return record();
    }

    storage::Repository record() {
        return database->read([&](const auto& transaction) {
            return storage::find_repository(transaction, repo.id()).value();
        });
    }

    testing::FakeGitHub fake;
    testing::Repo repo = fake.create_repository("example/first", {{"README", "\n"}});
    storage::Id installation = repo.installation();
    storage::Thread thread{.repository_id = repo.id(), .number = repo.open_issue("someone", "Title", "Body")};
    config::ServerSettings settings{.write_interval = {}, .late_write = {}};
    std::unique_ptr<github::App> app = github::App::create(fake.client_options()).value();
    Services services{.settings = settings, .database = *database, .github = *app};
    Features features;
    Runner runner{services, features};
    int deliveries = 0;
};

TEST_CASE_FIXTURE(Installed,
                  "a kept comment is made once, edited in place and removed, sparing an imitation") {
    repo.comment(thread.number, "someone", with_marker("Mine", "status"));
    fake.fail({.method = "POST", .path = "/comments$", .after_saving = true});
    keep("One");
    keep("Two");
    REQUIRE(repo.thread(thread.number).said().size() == 1);
    CHECK(repo.thread(thread.number).said()[0].body == with_marker("Two", "status"));
    keep("");
    CHECK(repo.thread(thread.number).said().empty());
    CHECK(repo.thread(thread.number).comments.at(0).body.starts_with("Mine"));
}

TEST_CASE_FIXTURE(Installed, "a kept comment is removed although its job was pruned long ago") {
    keep("One");
    clock.advance(std::chrono::days(8));
    database->write([](auto& transaction) { storage::prune_jobs(transaction, transaction.now()); });
    keep("");
    CHECK(repo.thread(thread.number).said().empty());
}

TEST_CASE_FIXTURE(Installed, "a write that got no clear answer is not sent again while it may still land") {
    settings.late_write = std::chrono::seconds(30);
    fake.fail({.method = "POST", .path = "/comments$", .status = 504, .late_ms = 600'000});
    keep("One");
    keep("Two");
    CHECK(repo.thread(thread.number).said().empty());
    fake.lift_faults();
    clock.advance(settings.late_write);
    runner.drain();
    REQUIRE(repo.thread(thread.number).said().size() == 1);
    CHECK(repo.thread(thread.number).said()[0].body.starts_with("Two"));
}

TEST_CASE_FIXTURE(Installed, "a reply is looked for only among the comments since what it answers") {
    for (int count = 0; count < 101; ++count) repo.comment(thread.number, "someone", "Thanks");
    const auto requests_for = [&](const NewComment& comment) {
        const std::size_t before = fake.requests().size();
        post(comment);
        return fake.requests().size() - before;
    };
    const storage::Time later = storage::SystemClock().now() + std::chrono::hours(1);
    post({.thread = thread, .key = "first", .body = "This one fetches the tokens."});
    CHECK(requests_for({.thread = thread, .key = "any time", .body = "Hello"}) == 3);
    CHECK(requests_for({.thread = thread, .key = "reply", .body = "Hello", .since = later}) == 2);
}

TEST_CASE_FIXTURE(Installed, "a comment to 120 people goes out as three, each once") {
    std::string body = "Please report:";
    for (int person = 1; person <= 120; ++person) body += fmt::format(" @user-{}", person);
    fake.fail({.method = "POST", .path = "/comments$", .after_saving = true});
    post({.thread = thread, .key = "reminder", .body = body});
    std::vector<long> mentions;
    for (const auto& comment : repo.thread(thread.number).said())
        mentions.push_back(std::ranges::count(comment.body, '@'));
    CHECK(mentions == std::vector<long>{50, 50, 20});
}

TEST_CASE_FIXTURE(Installed,
                  "a job that outruns the hourly budget goes on in the next hour, unless that is lifted") {
    settings.writes_per_hour = 2;
    std::string body;
    for (int person = 1; person <= 120; ++person) body += fmt::format(" @user-{}", person);
    post({.thread = thread, .key = "reminder", .body = body});
    CHECK(repo.thread(thread.number).said().size() == 2);
    clock.advance(std::chrono::hours(1));
    post({.thread = thread, .key = "fourth", .body = "Hello"});
    post({.thread = thread, .key = "fifth", .body = "Hello"});
    CHECK(repo.thread(thread.number).said().size() == 4);
    settings.writes_per_hour = 0;
    runner.drain();
    CHECK(repo.thread(thread.number).said().size() == 5);
}

TEST_CASE_FIXTURE(Installed, "a pull request is not read as older than it is known, until GitHub insists") {
    const int number = repo.open_pull("someone", "Title", {{"README", "One\n"}});
    fake.lag_reads(repo, "/pulls/", 2);
    const std::string head = repo.push(number, {{"README", "Two\n"}});
    database->write([&](storage::Transaction& transaction) {
        storage::save_pull(transaction, {.thread = {repo.id(), number},
                                         .author = {1, "someone"},
                                         .head = head,
                                         .updated_at = storage::SystemClock().now()});
    });
    Context context(services, record(), {});
    CHECK(context.read_pull(number).error().kind == github::Error::Kind::retry);
    context.failures = kMaxFailures - 1;
    CHECK(context.read_pull(number).value().head.sha != head);
}

TEST_CASE_FIXTURE(
    Installed,
    "a repository that an event calls private stays hidden while GitHub still lists it as public") {
    change([&](storage::Transaction& transaction) {
        const nlohmann::json payload{{"action", "privatized"},
                                     {"installation", {{"id", installation}}},
                                     {"repository",
                                      {{"id", repo.id()},
                                       {"full_name", "example/first"},
                                       {"private", true},
                                       {"default_branch", "main"}}}};
        storage::add_delivery(transaction,
                              {.guid = "privatized", .event = "repository", .body = payload.dump()});
    });
    CHECK(record().is_private);
}

TEST_CASE_FIXTURE(Installed, "the record follows GitHub without events, and a late event does not undo it") {
    CHECK_FALSE(record().is_private);
    repo.rename("second");
    repo.set_private(true);
    CHECK(after_hourly_read().is_private);
    deliver_opening();
    CHECK(record().is_private);
    CHECK(record().full_name == "example/second");

    repo.suspend(true);
    CHECK_FALSE(after_hourly_read().active);
    deliver_opening();
    CHECK_FALSE(record().active);
    repo.suspend(false);
    deliver_opening();
    CHECK(record().active);

    repo.deselect();
    CHECK_FALSE(after_hourly_read().active);
}

}  // namespace
}  // namespace docent::worker
