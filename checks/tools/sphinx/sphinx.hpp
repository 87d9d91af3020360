// The directives of sphinx.ext.doctest. Sphinx itself is not started: building needs themes and extensions.
#pragma once

#include <string>

#include "checks/tools/runner/runner.hpp"

namespace docent::checks::tools {

/// Adds a directive's options to a doctest runner, and the settings that `config`, a conf.py, makes.
[[nodiscard]] RunnerPtr sphinx(RunnerPtr doctest, std::string config);

}  // namespace docent::checks::tools
