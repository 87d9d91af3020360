// `environment: auto`: the environment that the base declares, with what a maintainer let a change add.
#pragma once

#include <functional>
#include <stop_token>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"
#include "checks/project/environments/declaration.hpp"
#include "checks/system/workspace/workspace.hpp"

namespace docent::checks::environments {

/// What the working tree declares. Installs nothing.
[[nodiscard]] Result<Declaration> declaration_in_checkout(const Settings& settings, const Host& host);

/// For a change with no code to check: tells `report` which requirements it adds, and installs nothing.
void name_additions(const Request& request, const Host& host, const Workspace& workspace, Report& report,
                    const std::stop_token& stop);

/// Returns the host to go on with, and tells `report` what the environment lacks. Any request that asks for
/// no automatic environment gets `host` back; so does one whose environment cannot be built, with the reason
/// in `not_checked`. The cache keeps the environment for as long as `workspace` lives.
[[nodiscard]] Result<Host> with_environment(const Request& request, const Host& host,
                                            const Workspace& workspace, Report& report,
                                            const std::stop_token& stop,
                                            const std::function<void(const Message&)>& progress);

}  // namespace docent::checks::environments
