// A report as SARIF 2.1.0, which GitHub's code scanning and many editors read.
#pragma once

#include <string>

#include "checks/model/report.hpp"

namespace docent::cli {

[[nodiscard]] std::string format_sarif(const checks::Report& report, std::string_view language);

}  // namespace docent::cli
