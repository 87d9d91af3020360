#include "checks/fixes/older_python.hpp"

#include <algorithm>

#include "checks/python/semantic/evaluation.hpp"

namespace docent::checks::fixes {

std::optional<Proposal> suited_to(OldestPython python, const Module& module, Proposal proposal) {
    bool must_defer = false;
    for (NeededImport& needed : proposal.imports) {
        if (std::ranges::contains(module.imports(), needed.name, &Import::bound)) continue;
        if (needed.module == "collections.abc" && python.minor < semantic::kMinorWithGenerics &&
            !semantic::is_deferred(module)) {
            needed.module = "typing";
        } else if (needed.module == "typing" &&
                   semantic::first_minor_with("typing." + needed.name) > python.minor) {
            needed.module = "typing_extensions";
            needed.type_only = !python.has_backport;
            must_defer |= needed.type_only;
        }
    }
    if (!must_defer) return proposal;
    if (semantic::reads_annotations(module)) return std::nullopt;
    proposal.imports.push_back({"__future__", "annotations"});
    return proposal;
}

}  // namespace docent::checks::fixes
