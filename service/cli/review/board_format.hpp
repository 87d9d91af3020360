// An audit as the task table of a new campaign.
#pragma once

#include <string>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

/// A row for each file with work left, in a shape that docent adopts as a board.
[[nodiscard]] std::string format_board(const checks::Report& report, const messages::Languages& languages);

}  // namespace docent::cli
