// The rows of docs/performance.md. Each measures docent and its baseline in turn.
#pragma once

#include "tests/bench/measure.hpp"

namespace docent::bench {

[[nodiscard]] Figures review_speed();
[[nodiscard]] Figures verified_fixes();
[[nodiscard]] Figures idle_pushes();
[[nodiscard]] Figures served_pushes();
[[nodiscard]] Figures repository_size();
[[nodiscard]] Figures intake();
[[nodiscard]] Figures busy_commands();
[[nodiscard]] Figures parser_growth();
[[nodiscard]] Figures dashboard_growth();

// These have no goal.
[[nodiscard]] Figures fairness();
[[nodiscard]] Figures throughput();
[[nodiscard]] Figures large_throughput();

}  // namespace docent::bench
