// Chooses what a type checker must look at in each version of a change.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

struct Subjects {
    std::vector<Unit> head;
    std::vector<Unit> base;
    /// The block behind each example's unit, by the unit's path, which is the same in both versions.
    std::map<std::string, std::size_t> blocks;
    std::vector<ChangedFile> deleted;  ///< Their code may have moved into a changed file.
    std::vector<ChangedFile> callers;  ///< Unchanged, but they use what the change annotated.
    std::set<std::string> imports;     ///< Modules that the head's units import.
    bool code_changed = false;         ///< Something other than a docstring.
};

/// `head` is empty where nothing new could be found.
[[nodiscard]] Subjects choose_subjects(const Change& change, const examples::Catalogue& catalogue,
                                       bool with_examples, bool with_callers);

}  // namespace docent::checks::typing
