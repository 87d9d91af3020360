// Finds the docstring examples that a change concerns, and runs them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checks/change/change.hpp"

namespace docent::checks::examples {

/// One example that runs by itself: a docstring's prompts, or one `code-block` of it.
struct Block {
    std::string path;
    const Definition* owner = nullptr;
    LineRange lines;
    bool edited = false;         ///< The change wrote or converted it.
    bool owner_changed = false;  ///< The code or signature of its owner changed.
    /// Its statements without prompts or output, skipped ones too. Null if it has none.
    ModulePtr code;
    std::vector<Position> origins;  ///< Where each line of `code` starts in the file.
};

/// Every block of the changed files, selected for running or not.
struct Catalogue {
    std::vector<Block> blocks;
    std::string setup;           ///< Code that runs before each block.
    bool module_globals = true;  ///< Blocks see the names of their module.
};

/// The types that passed through one function while its examples ran, written as annotations with
/// full names: "int", "None", "list[str]", "numpy.ndarray".
struct ObservedTypes {
    std::map<std::string, std::set<std::string>> parameters;
    std::set<std::string> results;
};

struct Facts {
    ExampleCounts counts;
    std::vector<NotChecked> not_checked;
    std::map<std::pair<std::string, std::string>, ObservedTypes> observed;  ///< By path and Definition::key.
};

[[nodiscard]] Result<Catalogue> find_blocks(const Change& change, const Runtime& runtime);

/// Never fails: what could not run is in `not_checked`. When fixes are re-checked, `earlier` has the facts
/// from before them, and whatever they cannot have affected is taken from it.
[[nodiscard]] Facts run(const Change& change, const Catalogue& catalogue, const Runtime& runtime,
                        const Facts* earlier);

/// Names of the definitions whose examples have no prompts.
[[nodiscard]] std::vector<std::string> unconverted(const ChangedFile& file, const Catalogue& catalogue);

}  // namespace docent::checks::examples
