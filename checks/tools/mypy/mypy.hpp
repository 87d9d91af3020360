// Runs mypy on either version of a change, and keeps its caches.
#pragma once

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::tools {

[[nodiscard]] const TypeChecker& mypy();

/// Turns mypy's codes and wording into docent's terms.
[[nodiscard]] Diagnoses read_mypy_reply(const nlohmann::json& reply);

}  // namespace docent::checks::tools
