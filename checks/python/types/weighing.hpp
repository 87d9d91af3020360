// Weighs clues against an annotation, and finds the type that they agree on.
#pragma once

#include <optional>

#include "checks/python/types/clues.hpp"

namespace docent::checks::evidence {

struct Contradiction {
    Clues against;
    /// False where the annotation may be the right one, or just narrower than what works: only the docstring
    /// disagrees, or only some of the examples.
    bool certain = false;
    Type better;  ///< Unknown if the clues do not settle it.
    Type declared;
    std::vector<Type> others;  ///< To try in turn, where a checker objects to `better`.
};

/// Nothing unless some clue speaks against the declared type.
[[nodiscard]] std::optional<Contradiction> weigh(const Type& declared, Clues clues);

/// The type to declare where there is no annotation; unknown if the clues do not settle it.
[[nodiscard]] Type agreed_type(Clues clues);

}  // namespace docent::checks::evidence
