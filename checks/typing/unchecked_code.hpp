// Tells a change that no type checker could object to, because it only edits functions without annotations.
#pragma once

#include "checks/typing/choice.hpp"

namespace docent::checks::typing {

/// Only where no checker binds. The one that advises leaves such functions alone.
[[nodiscard]] bool edits_only_unchecked_code(const Change& change, const Choice& choice);

}  // namespace docent::checks::typing
