// Finds the unchanged files in which a change can bring about a type error.
#pragma once

#include <string>
#include <vector>

#include "checks/typing/choice.hpp"

namespace docent::checks::typing {

/// Of the files that the project checks, all that import a module whose interface changed, however
/// indirectly. Of the rest, those of the same package that name a function whose annotations changed.
[[nodiscard]] std::vector<std::string> find_dependents(const Change& change, const Choice& choice);

}  // namespace docent::checks::typing
