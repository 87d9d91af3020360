// The project's own pytest, with its settings, conftests and plug-ins.
#pragma once

#include "checks/project/habits.hpp"
#include "checks/tools/runner/runner.hpp"

namespace docent::checks::tools {

/// What launch.py needs to start pytest as that run does, less the options that would disturb a fork.
[[nodiscard]] nlohmann::json pytest_options(const ExampleRun& run);

/// With `collects`, pytest finds and judges the examples, and `inner` stands in where it cannot.
/// Without, `inner` runs each within pytest's fixtures.
[[nodiscard]] RunnerPtr under_pytest(RunnerPtr inner, const ExampleRun& run, bool collects);

}  // namespace docent::checks::tools
