// Finds the examples, anywhere in the repository, that altered code can affect.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "checks/reach/alterations.hpp"
#include "checks/reach/record.hpp"

namespace docent::checks::reach {

struct Hit {
    /// 0 if the record has it execute altered code. Else how many names lead from that code to it.
    int distance = 0;
    int functions = 0;                  ///< How many it executes, if known: the fewer, the more direct.
    std::set<std::size_t> alterations;  ///< Indices.
};

struct Reach {
    std::vector<Alteration> alterations;
    std::map<Place, Hit> hits;

    /// Null if it is not reached, or is nothing that a runner would run.
    [[nodiscard]] const Hit* hit_on(const examples::Block& block) const;
};

/// By the record, and by imports and names wherever that cannot tell. An audit reaches nothing.
[[nodiscard]] Reach find_reach(const Change& change, const Runtime& runtime);

/// Has the reached examples of the changed files run as those do whose own function changed.
void select_reached(const Reach& reach, examples::Catalogue& catalogue);

}  // namespace docent::checks::reach
