// What is left to do in a file, by a campaign's goal.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/model/settings.hpp"

namespace docent::checks {

/// By the names that docent.yml and the command line use.
[[nodiscard]] const std::map<std::string, Goal>& goals();
[[nodiscard]] const std::string& name_of(Goal goal);

/// The APIs that do not meet it yet.
[[nodiscard]] std::vector<std::string> left_in(const FileProgress& file, Goal goal);

}  // namespace docent::checks
