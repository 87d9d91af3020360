// Finds the examples that a change concerns, and runs them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/examples/conventions.hpp"
#include "checks/examples/outcome.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::examples {

/// Every block of the changed files, selected for running or not.
struct Catalogue {
    std::vector<Block> blocks;
    std::string setup;           ///< Code that runs before each block.
    bool module_globals = true;  ///< Blocks see the names of their module.
    Conventions conventions;     ///< Those of every file. Each block has its own file's.
};

struct Results {
    ExampleCounts counts;
    std::vector<NotChecked> not_checked;
    std::map<std::pair<std::string, std::string>, ObservedTypes> observed;  ///< By path and Definition::key.
    /// By Block::id. That of a block without prompts is the run of its `prompted` version.
    std::map<std::string, Run> runs;
    Vocabulary vocabulary;
    std::vector<BrokenImport> broken_imports;
    std::vector<Breakage> breakages;           ///< Added by checks/reach.
    std::set<Executed> executed_on_import;     ///< In an audit.
    std::map<std::string, ModulePtr> sources;  ///< The files as they ran, by path.

    /// Null if the block was not selected.
    [[nodiscard]] const Run* run_of(const Block& block) const {
        const auto found = runs.find(block.id);
        return found == runs.end() ? nullptr : &found->second;
    }
};

[[nodiscard]] Result<Catalogue> find_blocks(const Change& change, const Runtime& runtime);

/// Never fails: what could not run is in `not_checked`. When fixes are re-checked, `earlier` has the results
/// from before them, and whatever they cannot have affected is taken from it.
[[nodiscard]] Results run(const Change& change, const Catalogue& catalogue, const Runtime& runtime,
                          const Results* earlier);

/// Names of the definitions whose examples have no prompts.
[[nodiscard]] std::vector<std::string> unconverted(const ChangedFile& file, const Catalogue& catalogue);

}  // namespace docent::checks::examples
