// xdoctest, which PaddlePaddle and Kitware's projects use.
#pragma once

#include <string>

#include "checks/tools/runner/runner.hpp"

namespace docent::checks::tools {

/// `flags` are its options, by their upper-case names. `sections_only` is its `--style=google`.
[[nodiscard]] RunnerPtr xdoctest(std::vector<std::string> flags = {}, bool sections_only = false);

}  // namespace docent::checks::tools
