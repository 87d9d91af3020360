// What a file is for, as far as its place tells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/project/project.hpp"

namespace docent::checks {

[[nodiscard]] bool is_test(std::string_view path);

/// Whether those who install the project import this module: it is no test, script, benchmark or example.
[[nodiscard]] bool is_shipped(const Project& project, const std::string& path);

/// Every .py and .pyi file at or below a folder, but for hidden folders.
[[nodiscard]] std::vector<std::string> python_files(const Snapshot& files, const std::string& folder);

}  // namespace docent::checks
