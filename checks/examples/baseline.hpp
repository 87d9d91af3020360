// Runs the base, for what failed at the head, to tell which failures are the change's.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/prober.hpp"
#include "checks/examples/variation.hpp"

namespace docent::checks::examples {

/// Marks the failures in blocks that the change did not edit as `preexisting`, unless the base passes there.
void find_preexisting(const std::vector<const Block*>& blocks, const Prober& prober, Runs& runs);

/// For pages, and for examples that a project runs and so passes in its own environment. In edited blocks,
/// marks the failures that lie in a paragraph the change left alone and that the base has word for word.
void find_preexisting_in_edited(const std::vector<const Block*>& blocks, const Change& change,
                                const Prober& prober, Runs& runs);

/// Those of these files of the head whose versions at the base can be imported.
[[nodiscard]] std::set<std::string> importable_at_base(const std::set<std::string>& paths,
                                                       const Change& change, const Prober& prober);

}  // namespace docent::checks::examples
