// How a project runs its examples: its docent settings, its preset, and what its own files say.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/model/settings.hpp"
#include "checks/system/workspace/snapshot.hpp"
#include "checks/tools/doctest/doctest.hpp"
#include "checks/tools/xdoctest/xdoctest.hpp"

namespace docent::checks::examples {

struct Conventions {
    tools::RunnerPtr runner = tools::lenient_doctest();
    tools::RunnerPtr extended_runner = tools::xdoctest();  ///< One with `extended_syntax`.
    /// Nothing shows that the project runs its examples, so each gets the runner that it is written for.
    bool guessed = true;
    std::vector<std::string> ignored;  ///< Paths and globs that the runner leaves out.
    bool supplies_names = false;       ///< It hands examples names in a way that docent cannot repeat.
    /// Whether pytest, which alone reads conftest.py, runs the examples. Unset if nothing shows it.
    std::optional<bool> by_pytest;
    /// Set-up that comes from the preset or from Sphinx. Unlike `examples.setup`, it is allowed to fail.
    std::string preamble;

    // The members of ExampleSettings, with the preset's values filled in.
    int timeout = 0;
    std::string setup;
    std::vector<std::string> forbidden_imports;
    bool code_blocks_only = false;
    bool module_globals = true;
    bool ignore_whitespace = false;
    bool bad_statements = false;
    std::optional<int> round_digits;
    std::vector<OutputRewrite> rewrites;

    [[nodiscard]] tools::RunnerPtr runner_for(const Block& block, std::string_view file) const;
    [[nodiscard]] bool ignores(std::string_view path) const;
};

/// Reads a bounded number of files, however large the repository.
[[nodiscard]] Conventions read_conventions(const Snapshot& files, const Settings& settings);

}  // namespace docent::checks::examples
