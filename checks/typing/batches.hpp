// Sorts units into builds that mypy will accept.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

/// The probe's `batches`. Most changes make one. Two files with one module name abort mypy, so a module
/// behind a stub goes into another, as does each folder of scripts outside `import_roots`.
[[nodiscard]] nlohmann::json batches_of(const std::vector<Unit>& units,
                                        const std::vector<std::string>& import_roots);

/// Equal when mypy would be given the same.
[[nodiscard]] std::string digest_of(const std::vector<Unit>& units);

}  // namespace docent::checks::typing
