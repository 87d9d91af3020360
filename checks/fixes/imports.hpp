// Adds the imports that a fix needs, and removes those it orphans.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/fixes/proposal.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::checks::fixes {

struct ImportPolicy {
    bool keep_unused = false;      ///< A package's `__init__` imports names for others to use.
    bool open_guard = false;       ///< Write an `if TYPE_CHECKING:` block if the file has none.
    std::set<std::string> spared;  ///< Names that other fixes of the file rely on.
};

/// Splices that overlap none of the proposal's own.
[[nodiscard]] std::vector<Splice> import_splices(const Module& module, const Proposal& proposal,
                                                 const ImportPolicy& policy);

}  // namespace docent::checks::fixes
