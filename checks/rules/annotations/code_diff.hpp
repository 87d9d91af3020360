// Compares two versions of a definition by the code that runs, leaving out all that serves only typing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/fixes/proposal.hpp"
#include "checks/project/change.hpp"

namespace docent::checks::rules::annotations {

struct Alteration {
    LineRange lines;     ///< In the head.
    std::string before;  ///< The base's code; empty if this was added.
    std::string after;   ///< Empty if it was removed.
    std::optional<Splice> restore;
    /// The name whose default or value went missing where an annotation appeared, if that is what happened.
    std::string dropped_default;
};

/// Of the definition's own signature and statements: the bodies of those nested in it are not compared.
/// Docstrings, annotations, casts, imports, overloads and definitions of types do not count.
[[nodiscard]] std::vector<Alteration> alterations(const ChangedFile& file, const Definition& before,
                                                  const Definition& after);

}  // namespace docent::checks::rules::annotations
