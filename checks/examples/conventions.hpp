// How one file's examples are run: by docent's settings, its preset, and the project's habits.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/examples/block.hpp"
#include "checks/project/change.hpp"
#include "checks/tools/doctest/doctest.hpp"
#include "checks/tools/sphinx/sphinx.hpp"
#include "checks/tools/xdoctest/xdoctest.hpp"

namespace docent::checks::examples {

struct Conventions {
    tools::RunnerPtr runner = tools::lenient_doctest();
    tools::RunnerPtr extended_runner = tools::xdoctest();  ///< One with `extended_syntax`.
    /// For what stands in one of Sphinx's directives, and for prompts that nothing is known to run.
    tools::RunnerPtr directive_runner = tools::sphinx(tools::lenient_doctest(), "");
    tools::RunnerPtr loose_runner = directive_runner;
    /// Nothing says how its prompts are run, so each example gets the runner that it is written for.
    bool guessed = true;
    bool by_project = false;      ///< The project runs them itself, so they pass in its own environment.
    bool by_sphinx = false;       ///< With Sphinx, whose directives have names in common within a page.
    bool runs_prompts = false;    ///< On a page: all of them, wherever they stand.
    bool runs_scripts = false;    ///< Code blocks with no prompts are examples too.
    bool ignored = false;         ///< The project leaves the file out on purpose.
    bool supplies_names = false;  ///< It hands examples names in a way that docent cannot repeat.
    bool pages_in_parts = false;  ///< Each block of a page is a test of its own, with fresh fixtures.
    std::optional<std::string> manual;  ///< The folder of Sphinx's pages, if the project has its doctests.
    /// Set-up that comes from the preset or the project. Unlike `examples.setup`, it is allowed to fail.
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
};

/// Those that hold for every file.
[[nodiscard]] Conventions conventions_of(const Settings& settings);
[[nodiscard]] Conventions conventions_of(const Change& change, const std::string& path);

/// The text of each conftest.py from the file's folder upwards.
[[nodiscard]] std::string conftests_above(const Snapshot& files, const std::string& path);

}  // namespace docent::checks::examples
