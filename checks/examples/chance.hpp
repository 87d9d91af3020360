// Runs blocks that draw random numbers several times over, since two runs may agree by luck.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/examples/prober.hpp"

namespace docent::checks::examples {

/// Enough that a shown coin toss is seldom the same in all of them.
inline constexpr int kDraws = 10;
/// For a block that passes in an audit, which has many of them and is soon repeated.
inline constexpr int kFewDraws = 3;

/// Whether the block drew random numbers, with no seed of its own.
[[nodiscard]] bool leaves_to_chance(const Block& block, const Run& run);

/// A block, and a run of it that drew random numbers.
struct Gamble {
    const Block* block;
    const Run* first;
    int draws = kDraws;
};

/// More runs for each gamble, in their order, or none if the sandbox failed. They share one import,
/// like that of `first_batch`. A generator that it seeds starts every run alike, and any other gets a new
/// seed. That can break code which kept the old seed, so these runs may raise a doubt but never accuse.
[[nodiscard]] std::vector<std::vector<Run>> draw_again(const std::vector<Gamble>& gambles,
                                                       const std::vector<const Block*>& first_batch,
                                                       const Prober& prober, Prober::Side side);

/// Takes back the mismatches whose output varies. With no other failure, the run is then not checked.
void withdraw_varying(Run& run, Message reason);

/// A runner gives all examples one process, so what a block draws from a generator that was seeded on import
/// depends on the blocks before it. Such output of an edited block is neither faulted nor suggested.
void excuse_shared_streams(const std::vector<const Block*>& blocks, const Prober& prober,
                           std::map<std::string, Run>& runs);

}  // namespace docent::checks::examples
