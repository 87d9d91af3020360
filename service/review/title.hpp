// The one line that GitHub shows beside a finished check.
#pragma once

#include <string>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"

namespace docent::review {

/// The findings, what is left of the task and what was not checked. Only with none of them is it all clear.
[[nodiscard]] std::string title_of(const checks::Report& report, const messages::Languages& languages);

}  // namespace docent::review
