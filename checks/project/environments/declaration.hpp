// The environment that one version of a repository asks for: plain names and versions, and nothing else.
#pragma once

#include <string>
#include <vector>

#include "checks/project/commands/documents.hpp"
#include "checks/project/environments/requirement.hpp"
#include "checks/project/layout.hpp"

namespace docent::checks::environments {

/// More than this is not a project's own list.
inline constexpr std::size_t kMaxRequirements = 1000;

struct Declaration {
    std::vector<int> minors;                ///< The Pythons to try, the best first. Never empty.
    std::vector<Requirement> requirements;  ///< The most important first. A package may come more than once.
    Versions locked;                        ///< Preferred where they can be had.
    Texts refused;  ///< What names a URL, a path or an index, and so goes to no installer.

    /// Equal only for declarations that give the same environment.
    [[nodiscard]] std::string key() const;
};

/// `paths` choose among the subprojects. With `conda`, environment.yml counts even beside other files.
[[nodiscard]] Result<Declaration> read_declaration(Documents& documents, const Layout& layout,
                                                   const Texts& paths, const RequirementReader& reader,
                                                   bool conda);

}  // namespace docent::checks::environments
