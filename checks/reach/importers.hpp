// Which files lead to a module by their imports, at a cost that follows the change and not the repository.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "checks/project/change.hpp"

namespace docent::checks::reach {

using Paths = std::set<std::string>;

/// Those that differ between two trees, where "" is the empty one. Nothing if git no longer has both.
[[nodiscard]] std::optional<Paths> paths_between(const std::string& before, const std::string& after,
                                                 const Runtime& runtime);

/// The base's modules from which a chain of imports may lead to one of these, and its pages that show code.
/// The index behind it is cached, and is brought up to date file by file.
[[nodiscard]] Paths importers_of(const Paths& modules, const Snapshot& base, const Runtime& runtime);

}  // namespace docent::checks::reach
