// The texts that mypy is given: modules without their docstrings, and examples as modules.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/project/change.hpp"
#include "checks/typing/diagnostic.hpp"

namespace docent::checks::typing {

struct Unit {
    std::string path;
    ModuleName name;
    std::string text;
    bool example = false;
    bool behind_stub = false;  ///< A .pyi beside it is what other modules import.
    std::vector<int> lines;    ///< The original line of each line of `text`; 0 for one that docent added.

    /// The same facts at their original positions, less those on added lines.
    [[nodiscard]] Checked restore(Checked checked) const;
};

/// Docstrings are emptied, so that editing one leaves the text, and so mypy's cache, as it was.
[[nodiscard]] Unit module_unit(const Project& project, const std::string& path, const Module& module);

/// Block `index` of the catalogue, which has code. It sees the module `owner`, by the name `name`.
[[nodiscard]] Unit example_unit(const examples::Catalogue& catalogue, std::size_t index, const Module& owner,
                                const ModuleName& name, bool with_setup);

/// A unit that only imports these modules, to bring them into a cache.
[[nodiscard]] Unit importing_unit(const std::set<std::string>& modules);

/// The absolute name of an imported module.
[[nodiscard]] std::string absolute_module(const ChangedFile& file, const Import& import);

}  // namespace docent::checks::typing
