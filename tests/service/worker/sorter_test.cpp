#include "service/worker/sorter.hpp"

#include <doctest/doctest.h>

namespace docent::worker {
namespace {

/// The pauses asked for, in all, if each of the first `flooded` of them sees `arrivals` deliveries.
std::int64_t milliseconds_yielded(int flooded, storage::Id arrivals) {
    storage::Id received = 5000;
    std::int64_t paused = 0;
    yield_to_intake(
        received, [&] { return received; },
        [&](std::chrono::milliseconds time) {
            paused += time.count();
            if (flooded-- > 0) received += arrivals;
        });
    return paused;
}

TEST_CASE("the sorter rests while deliveries flood in, but a flood cannot stop it") {
    CHECK(milliseconds_yielded(0, 0) == 10);
    CHECK(milliseconds_yielded(1000, 63) == 10);
    CHECK(milliseconds_yielded(1, 64) == 210);
    CHECK(milliseconds_yielded(3, 1000) == 610);
    CHECK(milliseconds_yielded(1000, 1000) == 2010);
}

}  // namespace
}  // namespace docent::worker
