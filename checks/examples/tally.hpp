// Counts examples by what became of each.
#pragma once

#include "checks/model/report.hpp"

namespace docent::checks::examples {

inline void tally(ExampleCounts& counts, ExampleOutcome outcome) {
    using enum ExampleOutcome::State;
    if (outcome.state == Failed) ++counts.failed;
    if (outcome.state == Passed || outcome.state == Skipped) {
        ++(outcome.state == Passed ? counts.passed : counts.skipped);
        for (const std::string& capability : outcome.lacking) ++counts.skipped_for[capability];
    }
    counts.outcomes.push_back(std::move(outcome));
}

}  // namespace docent::checks::examples
