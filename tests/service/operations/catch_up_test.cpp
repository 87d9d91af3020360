#include "service/operations/catch_up.hpp"

#include <doctest/doctest.h>

#include "storage/deliveries.hpp"
#include "storage/missed_deliveries.hpp"
#include "tests/e2e/support/fake_github.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::operations {
namespace {

using namespace std::chrono_literals;
using storage::Transaction;

/// One delivery has failed, and nothing listens where it would be sent again.
struct Outage : testing::ScratchDatabase {
    Outage() {
        clock.set(storage::SystemClock().now());
        fake.connect(port.number(), "secret");
        fake.create_repository("example/a", {{"a.py", ""}});
        REQUIRE(fake.drain_deliveries() == 1);
    }

    /// Returns how often the delivery has been sent again in all.
    int run_after(storage::Duration time) {
        clock.advance(time);
        catch_up.run_if_due({});
        return fake.drain_deliveries() - 1;
    }

    testing::ReservedPort port;
    testing::FakeGitHub fake;
    config::ServerSettings settings{.data_dir = folder.path()};
    std::unique_ptr<github::App> app = github::App::create(fake.client_options()).value();
    worker::Services services{.settings = settings, .database = *database, .github = *app};
    CatchUp catch_up{services};
};

TEST_CASE_FIXTURE(Outage,
                  "a missed delivery is asked for less and less often, and no more once it is stored") {
    CHECK(run_after(0min) == 1);
    CHECK(run_after(9min) == 1);
    CHECK(run_after(1min) == 2);
    CHECK(run_after(10min) == 3);
    CHECK(run_after(10min) == 3);
    CHECK(database->read(storage::count_missed_deliveries) == 1);

    CatchUp(services).run_if_due({});  // As after a restart.
    CHECK(run_after(0min) == 4);

    const std::string guid = fake.deliveries().front().guid;
    database->write([&](Transaction& transaction) { storage::add_delivery(transaction, {.guid = guid}); });
    CHECK(run_after(10h) == 4);
    CHECK(database->read(storage::count_missed_deliveries) == 0);
}

TEST_CASE_FIXTURE(Outage,
                  "catching up is tried again soon if GitHub fails, and given up when GitHub has forgotten") {
    fake.fail({.method = "POST", .path = "/attempts"});
    CHECK(run_after(0s) == 0);
    CHECK(run_after(20s) == 1);
    CHECK(run_after(kRedeliveryWindow) == 1);
    CHECK(database->read(storage::count_missed_deliveries) == 0);
}

}  // namespace
}  // namespace docent::operations
