#include "tests/e2e/demo/sample_campaign.hpp"

#include <csignal>

#include "tests/service/dashboard/sample/data.hpp"

namespace docent::testing {

void add_sample_campaign(World& world) {
    const Repo repo =
        world.github.create_repository("sample-data/tensors", {{"README.md", "Sample data.\n"}});
    world.settle();
    world.stop(SIGTERM);
    const SampleScale scale{.repository = repo.id(),
                            .typing_tasks = 336,
                            .example_tasks = 96,
                            .people = 23,
                            .first_person = 1'000'000'000};  // Clear of the fake GitHub's ids.
    const storage::SystemClock clock;
    storage::Database::open(world.data_dir() / "docent.db", clock)
        .value()
        ->write([&](storage::Transaction& transaction) { add_sample_work(transaction, scale); });
    world.start();
}

}  // namespace docent::testing
