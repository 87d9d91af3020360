// Which tools a project runs on its types and its examples, as its own files say.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/model/report.hpp"
#include "checks/project/file_scope.hpp"
#include "checks/project/layout.hpp"

namespace docent::checks {

/// How sure it is that a failure of a run stops a change. The surest comes first.
enum class Standing {
    Required,    ///< A workflow, a hook or a task holds the command.
    Configured,  ///< The tool has settings, and nothing shows that they are out of use.
    Advisory  ///< The command may fail or only runs on a schedule, or the project's CI leaves the tool out.
};

/// One way in which the project runs a tool. Paths start at the top of the repository, which is "".
struct ToolRun {
    Standing standing = Standing::Required;
    std::string source;  ///< The file that holds the command, or else the settings.
    std::string folder;  ///< Where it is started.
    std::string config;  ///< The file that the tool takes its settings from; empty if there is none.
    /// The command's options, one word each ("--python-version=3.10", "-pno:doctest"), without those that
    /// name `config` or the paths. They are as the project wrote them: some write files or need a plug-in.
    std::vector<std::string> flags;
    std::map<std::string, std::string> environment;  ///< What the command sets, where the value is known.
    FileScope scope;                                 ///< From the command, or else from the settings.
};

struct CheckerRun : ToolRun {
    enum class Tool { Mypy, Pyright, Pyrefly, Ty };
    Tool tool = Tool::Mypy;
    /// Set for a pre-commit hook with an environment of its own: the only requirements that it sees.
    std::optional<std::vector<std::string>> isolated_with;
    /// Distributions of the project's extras that its workflow is known not to install.
    std::set<std::string> goes_without;

    [[nodiscard]] bool covers(std::string_view path) const { return scope.covers(path); }
};

struct ExampleRun : ToolRun {
    enum class Tool { Pytest, Doctest, Xdoctest, Sphinx };
    Tool tool = Tool::Pytest;
    bool docstrings = false;  ///< It runs the docstrings in its scope. Sphinx: those that autodoc shows.
    std::vector<std::string> pages;  ///< Globs of the pages in its scope that it runs, as `paths.exclude`'s.
    /// What collects the examples besides the tool, by the name that imports it: pytest_doctestplus,
    /// scipy_doctest, sybil, xdoctest, pytest_doctest_docutils, pytest_markdown_docs, pytest_codeblocks,
    /// pytest_sphinx, mktestdocs, pytest_examples.
    std::vector<std::string> plugins;
    std::vector<std::string> addopts;       ///< pytest's, one word each, as `flags`.
    std::vector<std::string> option_flags;  ///< ELLIPSIS and the like, with the tool's defaults.
    std::string setup;                      ///< Sphinx's `doctest_global_setup`, xdoctest's `--global-exec`.
    bool google_sections_only = false;      ///< xdoctest's `--style=google`.
    /// The project's test file that hands the examples to the tool, where no option does.
    std::string driver;
    bool supplies_names = false;  ///< The driver gives them `globs` or a `setUp`.

    /// Whether it runs the examples in this Python file or page.
    [[nodiscard]] bool covers(std::string_view path) const;
};

/// Read from the base alone. Each list has its surest runs first.
struct Habits {
    std::vector<CheckerRun> checkers;
    /// A project that uses pytest for its tests alone has one with no `docstrings` and no `pages`.
    std::vector<ExampleRun> runners;
    std::vector<NotChecked> unreadable;  ///< Files of settings that do not parse.

    /// The runs that check this file.
    [[nodiscard]] std::vector<const CheckerRun*> checkers_of(std::string_view path) const;
    [[nodiscard]] std::vector<const ExampleRun*> runners_of(std::string_view path) const;
    /// The first of those. For a file that none covers, the run that is nearest, whose settings suit it best.
    /// Null if there is no run in a folder above the file.
    [[nodiscard]] const CheckerRun* checker_near(std::string_view path) const;
    [[nodiscard]] const ExampleRun* runner_near(std::string_view path) const;
};

/// "mypy", "pytest": the name of its program.
[[nodiscard]] std::string_view name_of(CheckerRun::Tool tool);
[[nodiscard]] std::string_view name_of(ExampleRun::Tool tool);

/// Reads a bounded number of files, however large the repository, and runs none of its code.
[[nodiscard]] Habits read_habits(Documents& documents, const Layout& layout);

}  // namespace docent::checks
