// Narrows an audit to what has happened since an earlier one.
#pragma once

#include "checks/project/change.hpp"
#include "checks/reach/importers.hpp"

namespace docent::checks {

/// The paths that differ from Request::since, and those with examples that the difference reaches. Nothing
/// where only a whole audit will do: there is no record, history was rewritten, or too much has changed.
[[nodiscard]] Result<std::optional<reach::Paths>> paths_to_audit(const Runtime& runtime);

}  // namespace docent::checks
