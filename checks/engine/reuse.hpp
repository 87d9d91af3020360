// Answers a push with the pull request's last report, when nothing that a checker reads has changed.
#pragma once

#include <optional>
#include <stop_token>

#include "checks/model/report.hpp"
#include "checks/model/request.hpp"
#include "checks/python/interpreter.hpp"
#include "checks/workspace/workspace.hpp"

namespace docent::checks {

/// The kept report under the new commits, if the settings, the environment and docent are the same, and both
/// the merge base and the head differ from the kept ones only in files that its review had no use for.
[[nodiscard]] std::optional<Report> reusable_report(const Request& request, const Pythons& pythons,
                                                    const std::stop_token& stop);

/// For when the review is done with `workspace`. Does nothing without a report key, or for a working tree.
void keep_report(const Request& request, const Pythons& pythons, const Report& report,
                 const Workspace& workspace);

}  // namespace docent::checks
