// Sets up what checkers work with, for a review or for `annotate`.
#pragma once

#include "checks/engine/engine.hpp"
#include "checks/project/change.hpp"

namespace docent::checks {

/// What could not be set up, though work could go on, is added to `report`.
[[nodiscard]] Result<void> in_session(const Request& request, const Host& host, const Observer& observer,
                                      const Workspace& workspace, Report& report,
                                      const std::function<Result<void>(const Runtime&)>& work);

}  // namespace docent::checks
