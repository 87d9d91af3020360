// A fix as a rule thinks of it, before it is turned into line edits and verified.
#pragma once

#include <string>
#include <vector>

#include "checks/python/syntax/needed_import.hpp"
#include "checks/python/syntax/text.hpp"

namespace docent::checks {

/// Replaces a span of the head; an empty span inserts. Keep it as small as the fix allows: fixes that
/// share a line are merged when their splices do not overlap.
struct Splice {
    Span span;
    std::string text;

    auto operator<=>(const Splice&) const = default;
};

/// Module-level imports are looked after: needed ones are added unless the name is bound already (under
/// `if TYPE_CHECKING:` where the file has that block and may), and those the splices orphan are removed.
struct Proposal {
    std::vector<Splice> splices;
    std::vector<NeededImport> imports;
};

}  // namespace docent::checks
