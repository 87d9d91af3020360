// Runs mypy on either version of a change, and keeps its caches.
#pragma once

#include "checks/tools/type_checker/type_checker.hpp"

namespace docent::checks::tools {

/// `config` is the base's file of settings, if it has one.
[[nodiscard]] std::unique_ptr<TypeChecker> make_mypy(const Change& change, const Runtime& runtime,
                                                     std::vector<Unit> base_units, std::string config);

/// Turns mypy's codes and wording into docent's terms.
[[nodiscard]] Diagnoses read_mypy_reply(const nlohmann::json& reply);

}  // namespace docent::checks::tools
