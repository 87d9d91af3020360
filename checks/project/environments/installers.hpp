// Builds a Python environment with conda or pip, as the operator and outside any sandbox.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "checks/project/environments/environments.hpp"

namespace docent::checks::environments {

/// Follows a Conda or Pip recipe. `prefix` must not exist yet, and cannot be moved afterwards.
[[nodiscard]] Result<void> install(const Recipe& recipe, const std::filesystem::path& prefix,
                                   const std::function<void(std::string_view)>& progress);

}  // namespace docent::checks::environments
