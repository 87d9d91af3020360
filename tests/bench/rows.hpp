// The rows of docs/performance.md. Each measures docent and its baseline in turn.
#pragma once

#include "tests/bench/measure.hpp"

namespace docent::bench {

[[nodiscard]] Figures review_speed();
[[nodiscard]] Figures reach_in_networkx();
[[nodiscard]] Figures reach_in_mpmath();
[[nodiscard]] Figures repository_size();
[[nodiscard]] Figures intake();
[[nodiscard]] Figures stand_in_runners();
[[nodiscard]] Figures tracing();

// These have no goal.
[[nodiscard]] Figures throughput();
[[nodiscard]] Figures large_throughput();

}  // namespace docent::bench
