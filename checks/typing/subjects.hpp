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
    /// The file of the head that each unit's path belongs to, where that is another.
    std::map<std::string, std::string> homes;
    std::set<std::string> imports;  ///< Modules that the head's units import.
    bool code_changed = false;      ///< Something other than a docstring.
};

/// `head` is empty where nothing new could be found.
[[nodiscard]] Subjects choose_subjects(const Change& change, const examples::Catalogue& catalogue,
                                       bool with_examples, const std::vector<std::string>& dependents);

}  // namespace docent::checks::typing
