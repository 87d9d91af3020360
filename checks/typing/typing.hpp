// Runs mypy and ruff on a change, and on its base where that is needed to tell what is new.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/change/change.hpp"
#include "checks/examples/examples.hpp"

namespace docent::checks::typing {

struct Facts {
    std::vector<NotChecked> not_checked;
};

/// Does only the work that the enabled `rules` need. Never fails: what could not run is in `not_checked`.
/// When fixes are re-checked, `earlier` has the facts from before them, and whatever they cannot have
/// affected is taken from it.
[[nodiscard]] Facts run(const Change& change, const examples::Catalogue& catalogue,
                        const std::set<std::string>& rules, const Runtime& runtime, const Facts* earlier);

}  // namespace docent::checks::typing
