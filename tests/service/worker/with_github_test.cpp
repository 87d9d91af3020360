// The outbox and the record of installations, against the fake GitHub.
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "service/worker/installations.hpp"
#include "service/worker/outbox.hpp"
#include "service/worker/runner.hpp"
#include "storage/deliveries.hpp"
#include "tests/e2e/support/fake_github.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::worker {
namespace {

/// A service that has heard of one public repository, through an issue that was opened in it.
struct Installed : testing::ScratchDatabase {
    Installed() {
        install_outbox(features);
        deliver_opening();
    }

    /// Always tells of the repository as it was at first.
    void deliver_opening() {
        const nlohmann::json payload{{"action", "opened"},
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
    config::ServerSettings settings{.write_interval = {}};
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
