// Words the reviewer's brief, with which a check run opens.
#pragma once

#include <string>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"

namespace docent::review {

/// A definition with a finding is not among the confirmed. Empty if the report has no brief.
[[nodiscard]] std::string brief_text(const checks::Report& report, const messages::Languages& languages);

}  // namespace docent::review
