// Makes the imports of a fix work on the oldest Python that a project supports.
#pragma once

#include <optional>

#include "checks/fixes/proposal.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::checks::fixes {

struct OldestPython {
    int minor = 0;
    bool has_backport = false;  ///< The project depends on typing_extensions.
};

/// A name that `typing` lacks comes from `typing_extensions`, for the checker alone unless that is a
/// dependency, and an abstract class that cannot be subscripted yet comes from `typing`. Nothing if there is
/// no such way.
[[nodiscard]] std::optional<Proposal> suited_to(OldestPython python, const Module& module, Proposal proposal);

}  // namespace docent::checks::fixes
