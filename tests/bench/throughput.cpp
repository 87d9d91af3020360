// The whole service, from webhook to check run.
#include "tests/bench/rows.hpp"
#include "tests/e2e/support/world.hpp"

namespace docent::bench {

namespace {

constexpr const char* kExample =
    "def value() -> int:\n    \"\"\"\n    >>> value()\n    1\n    \"\"\"\n    return 1\n";

}  // namespace

Figures throughput() {
    constexpr int kPulls = 60;
    testing::World world;
    testing::Repo repo = world.github.create_repository("example/steady", {{"README.md", "A sample.\n"}});
    repo.open_pull("author", "Warm the caches", {{"first.py", kExample}});
    world.settle();
    world.github.hold_deliveries();
    std::vector<int> pulls(kPulls);
    for (int index = 0; index < kPulls; ++index) {
        pulls[index] = repo.open_pull(fmt::format("author-{}", index), "Add an example",
                                      {{fmt::format("m{}.py", index), kExample}});
    }
    const double taken = seconds([&] {
        world.github.release_deliveries();
        world.settle();
    });
    for (const int pull : pulls)
        require(repo.thread(pull).check().conclusion == "success", "a review failed");
    return {{"One-file reviews from webhook to check run, unpaced", "an hour", kPulls / taken * 3600}};
}

}  // namespace docent::bench
