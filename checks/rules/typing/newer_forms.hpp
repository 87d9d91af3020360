// Finds what an older Python cannot import or evaluate.
#pragma once

#include <map>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::typing {

/// Whether Python evaluates the node, with no condition around it that may be a test of the version.
[[nodiscard]] bool is_surely_evaluated(const Module& module, const Node& node);

/// Top-level imports of what Python 3.`oldest` lacks, by the place of their statement.
[[nodiscard]] std::map<Position, std::vector<const Import*>> newer_imports(const Module& module, int oldest);

/// Expressions that ruff does not look at: `typing.Self`, and generics and unions outside annotations.
[[nodiscard]] std::vector<const Node*> newer_expressions(const Module& module, int oldest);

/// The same in the fields of pydantic's models, which it evaluates though the module defers them.
[[nodiscard]] std::vector<const Node*> newer_fields(const Module& module, int oldest);

}  // namespace docent::checks::typing
