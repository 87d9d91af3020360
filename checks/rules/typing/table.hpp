// The rules about what a type checker and ruff report.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

[[nodiscard]] rules::Rule generic_arity();
[[nodiscard]] rules::Rule invalid_annotation();
[[nodiscard]] rules::Rule type_error();
[[nodiscard]] rules::Rule example_fails_mypy();
[[nodiscard]] rules::Rule type_ignore_misuse();
[[nodiscard]] rules::Rule bare_generic();
[[nodiscard]] rules::Rule legacy_typing_form();
[[nodiscard]] rules::Rule type_only_at_runtime();
[[nodiscard]] rules::Rule needs_newer_python();
[[nodiscard]] rules::Rule undeclared_import();

}  // namespace docent::checks::typing

namespace docent::checks::rules {

/// Where two fixes conflict, the earlier rule's is kept.
[[nodiscard]] std::vector<Rule> typing_rules();

}  // namespace docent::checks::rules
