// Prints what a campaign has to do: as a task table for its tracking issue, or as a list.
#pragma once

#include <string>
#include <string_view>

#include "checks/annotate/annotate.hpp"
#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

/// A row for each file that has not met the goal. With none, for each that has unannotated APIs or failing
/// examples. With a `survey`, each row says how hard its annotations are.
[[nodiscard]] std::string format_board(const checks::Report& report, checks::Goal goal,
                                       const std::optional<checks::Annotated>& survey,
                                       const messages::Languages& languages);

/// A line for each file that has not met the goal.
[[nodiscard]] std::string format_work_left(const checks::Report& report, checks::Goal goal,
                                           std::string_view language);

}  // namespace docent::cli
