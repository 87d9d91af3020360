// Where an import goes and how it is written, as isort would have it.
#pragma once

#include <string>
#include <vector>

#include "checks/fixes/proposal.hpp"
#include "checks/python/syntax/module.hpp"

namespace docent::checks::fixes {

/// `from module import names`, in parentheses if it is long or `exploded`. No indent before the first line.
[[nodiscard]] std::string from_import(std::string_view module, const std::vector<std::string>& names,
                                      std::string_view indent, bool exploded);

/// Adds `name` where it sorts: constants, then classes, then the rest.
void insert_sorted(std::vector<std::string>& names, const std::string& name);

/// Inserts `statement`, which imports `from`, among the imports that open `block`: the module or an `if`.
[[nodiscard]] Splice insert_import(const Module& module, const Node& block, std::string_view from,
                                   std::string_view statement);

/// The line after the imports that open the module, or after its docstring and leading comments.
[[nodiscard]] int line_after_imports(const Module& module);
/// The same, or below a later import of `TYPE_CHECKING`.
[[nodiscard]] int line_for_guard(const Module& module);

/// Deletes a statement's lines, and the blank one above if that would leave two gaps in a row.
[[nodiscard]] Splice delete_statement(const Module& module, const Node& statement);

}  // namespace docent::checks::fixes
