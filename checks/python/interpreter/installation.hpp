// Finds the files of a Python installation: a virtual or conda environment, pyenv's, or the system's.
#pragma once

#include <filesystem>

#include "checks/python/interpreter/interpreter.hpp"
#include "checks/system/workspace/cache.hpp"

namespace docent::checks {

/// N of the oldest Python 3.N that the probes run on.
inline constexpr int kOldestMinor = 9;

/// `python` is a path or a name on PATH. Its mounts show the installation alone: never the folders that
/// editable installs point to, nor anything else in a home that the installation lies in.
[[nodiscard]] Result<Interpreter> inspect_python(const std::filesystem::path& python, const Cache& cache);

/// For an environment in the cache, whose packages nobody vouched for: `inspect_python` then neither starts
/// its Python nor follows its links. `base` is the Python that a virtual environment rests on, else empty.
void mark_built_python(const std::filesystem::path& prefix, int minor, const std::filesystem::path& base);

}  // namespace docent::checks
