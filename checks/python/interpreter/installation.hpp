// Finds the files of a Python installation: a virtual or conda environment, pyenv's, or the system's.
#pragma once

#include <filesystem>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/workspace/cache.hpp"

namespace docent::checks {

/// `python` is a path or a name on PATH. Its mounts show the installation alone: never the folders that
/// editable installs point to, nor anything else in a home that the installation lies in.
[[nodiscard]] Result<Interpreter> inspect_python(const std::filesystem::path& python, const Cache& cache);

}  // namespace docent::checks
