#include "service/review/check_job.hpp"

#include <doctest/doctest.h>

#include "service/review/check_run.hpp"
#include "storage/repositories.hpp"
#include "tests/support/storage/scratch_database.hpp"

namespace docent::review {
namespace {

using namespace std::chrono_literals;
using storage::CheckState;
using storage::Transaction;

/// A pull request whose check run is spinning.
struct Spinning : testing::ScratchDatabase {
    Spinning() {
        database->write([&](Transaction& transaction) {
            storage::save_repository(transaction, {.id = 1, .installation_id = 10, .full_name = "o/r"});
            storage::request_check(transaction, pull);
            show_check(transaction, pull, "head", running_summary({}), {});
        });
    }

    /// The service dies during the check and starts again.
    CheckState state_after_a_death() {
        clock.advance(1min);
        return database->write([&](Transaction& transaction) {
            REQUIRE(storage::start_job(transaction,
                                       storage::next_job(transaction, storage::Queue::Check).value()));
            storage::resume_interrupted_jobs(transaction);
            end_abandoned_runs(transaction);
            return storage::find_check(transaction, pull).state;
        });
    }

    storage::Thread pull{.repository_id = 1, .number = 7};
};

TEST_CASE_FIXTURE(Spinning,
                  "a check that is given up after eight deaths of the service ends as not checked") {
    for (int deaths = 1; deaths < 8; ++deaths) {
        CHECK(state_after_a_death() == CheckState::Running);
    }
    CHECK(state_after_a_death() == CheckState::Neutral);
}

}  // namespace
}  // namespace docent::review
