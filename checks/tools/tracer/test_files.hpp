// Finds the tests that are likely to reach some modules, without running any.
#pragma once

#include <string>
#include <vector>

#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks::tools {

/// By pytest's default names.
[[nodiscard]] bool is_test_module(std::string_view path);

/// At most 60, the nearest first: those named after a module, those that name it, then those that name its
/// package.
[[nodiscard]] std::vector<std::string> test_files_for(const Snapshot& files,
                                                      const std::vector<std::string>& modules);

}  // namespace docent::checks::tools
