// The texts that a type checker is given: modules without their docstrings, and examples as modules.
#pragma once

#include <string>
#include <vector>

#include "checks/examples/examples.hpp"
#include "checks/project/change.hpp"
#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::typing {

using tools::Unit;

/// What was found in the unit, at its original positions, less what is on added lines.
[[nodiscard]] tools::Checked restore(const Unit& unit, tools::Checked checked);

/// A file as it is.
[[nodiscard]] Unit file_unit(const Project& project, const std::string& path);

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
