// Each rule of this family, defined in the file of its name. docs/rules/typing.md says when they fire.
#pragma once

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

[[nodiscard]] std::vector<rules::Remark> generic_arity(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> invalid_annotation(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> type_error(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> example_fails_mypy(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> type_ignore_misuse(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> bare_generic(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> legacy_typing_form(const rules::Facts& facts);
[[nodiscard]] std::vector<rules::Remark> type_only_at_runtime(const rules::Facts& facts);

}  // namespace docent::checks::typing
