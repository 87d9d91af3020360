// What a project says about type checking. Always read from the base.
#pragma once

#include <string>

#include "checks/project/layout.hpp"
#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/workspace/snapshot.hpp"

namespace docent::checks::typing {

/// The file that mypy would take its settings from; empty if there is none.
[[nodiscard]] std::string mypy_config_file(const Snapshot& files);

/// N of the oldest Python 3.N that the project supports.
[[nodiscard]] int oldest_minor(const Layout& layout, const Interpreter& python);

}  // namespace docent::checks::typing
