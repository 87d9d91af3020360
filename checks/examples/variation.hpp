// Runs blocks again, to learn whether what they print is the same every time.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/examples/prober.hpp"

namespace docent::checks::examples {

using Runs = std::map<std::string, Run>;

/// Output that depends on the order of a set of two is the same under all of these once in 128 times.
inline constexpr int kHashSeeds = 8;

/// Marks what varies in blocks that failed and, with `unshown_too`, in output that edited ones do not show.
/// Each run is a new process with another hash seed. Most blocks get one; those whose output may
/// depend on the order of a set get the other seeds too. Those that draw unseeded random numbers get
/// more draws, and edited ones do even if they passed.
void find_variation(const std::vector<const Block*>& blocks, const Prober& prober, bool unshown_too,
                    Runs& runs);

/// Marks the edited blocks that pass whatever number their `seed(...)` is given.
void find_needless_seeds(const std::vector<const Block*>& blocks, const Prober& prober, Runs& runs);

}  // namespace docent::checks::examples
