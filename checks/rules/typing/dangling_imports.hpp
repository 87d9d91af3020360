// Finds imports that a change leaves with nothing to import. It needs no checker: the source shows them.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

/// Top-level imports, in the packages and their tests, of a module that the change removed, or of a name that
/// it removed or put under `if TYPE_CHECKING:`.
[[nodiscard]] std::vector<rules::Remark> find_dangling_imports(const rules::Facts& facts);

}  // namespace docent::checks::typing
