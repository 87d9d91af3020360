// Pages of documentation that may hold examples.
#pragma once

#include "checks/project/change.hpp"

namespace docent::checks {

/// A quick look at a page's bytes, so that a change to prose alone costs nothing.
[[nodiscard]] bool may_show_code(const Snapshot& files, const std::string& path);

/// Its text with an empty tree, so that findings and fixes work as in a module.
[[nodiscard]] Result<ModulePtr> load_page(const Snapshot& files, const std::string& path);

[[nodiscard]] Result<ChangedFile> load_changed_page(const Change& change, const PathChange& path);

}  // namespace docent::checks
