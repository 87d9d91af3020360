// A report for programs to read.
#pragma once

#include <string>

#include "checks/model/report.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

/// The fields are described in docs/command-line.md.
[[nodiscard]] std::string format_json(const checks::Report& report, std::string_view language);

/// Workflow commands, which GitHub Actions shows as annotations.
[[nodiscard]] std::string format_github(const checks::Report& report, const messages::Languages& languages);

}  // namespace docent::cli
