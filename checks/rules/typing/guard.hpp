// What may move under `if TYPE_CHECKING:`, and the edits that put it there.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

/// The module's first `if TYPE_CHECKING:` statement, or null.
[[nodiscard]] const Node* find_guard(const Module& module);

/// Whether a global name is used, and only where Python never evaluates it: not in code, an example,
/// `__all__`, another changed file's import, or a module whose annotations something reads as it runs.
/// With `once_deferred`, as if the module had `from __future__ import annotations`.
[[nodiscard]] bool is_type_only(const rules::Facts& facts, const ChangedFile& file, std::string_view name,
                                bool once_deferred = false);

/// Defers the module's annotations, and imports these names of one statement under the guard, from `home`.
/// Nothing unless only annotations use them.
[[nodiscard]] std::optional<Proposal> import_for_types_only(const rules::Facts& facts,
                                                            const ChangedFile& file,
                                                            const std::vector<const Import*>& imports,
                                                            const std::string& home);

/// The aliases of the imports' statement as they are written: these, and the others.
[[nodiscard]] std::pair<std::vector<std::string>, std::vector<std::string>> part_aliases(
    const Module& module, const std::vector<const Import*>& imports);

struct GuardedImport {
    std::string module;
    std::string statement;  ///< Not indented.
};

/// Adds the imports to the module's guard, or to a new one after its imports. That needs TYPE_CHECKING.
[[nodiscard]] std::vector<Splice> add_to_guard(const Module& module,
                                               const std::vector<GuardedImport>& imports);

/// Leaves an import statement with only these aliases, or deletes it if there are none.
[[nodiscard]] Splice keep_aliases(const Module& module, const Import& import,
                                  const std::vector<std::string>& aliases);

/// The statement that imports these aliases from where `import` does.
[[nodiscard]] std::string import_of(const Import& import, const std::vector<std::string>& aliases,
                                    std::string_view indent = {});

/// Whether a statement has its lines to itself, with no comment that rewriting it would lose.
[[nodiscard]] bool stands_alone(const Module& module, const Node& statement);

/// Whether the base had no such import.
[[nodiscard]] bool is_added(const ChangedFile& file, const Import& import);

}  // namespace docent::checks::typing
