#include "checks/examples/conventions.hpp"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "checks/examples/statements.hpp"
#include "checks/model/preset.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/tools/pytest/pytest.hpp"

namespace docent::checks::examples {
namespace {

using Tool = ExampleRun::Tool;

/// A project's own run has no limit, so its examples may be slower than docent would allow.
constexpr int kProjectTimeoutFactor = 4;

Dialect dialect_of(const Settings& settings) {
    const Dialect given = settings.examples.dialect;
    return given == Dialect::Auto ? values_of(settings.preset).examples.dialect : given;
}

bool has_plugin(const ExampleRun& run, std::initializer_list<std::string_view> names) {
    return std::ranges::find_first_of(run.plugins, names) != run.plugins.end();
}

/// Whether a run is pointed at the file, and then told to leave it out.
bool is_left_out(const Habits& habits, const std::string& path) {
    return std::ranges::any_of(habits.runners, [&](const ExampleRun& run) {
        return run.docstrings && run.tool != Tool::Sphinx && !run.covers(path) &&
               !PathFilter({}, run.scope.left_out()).admits(path);
    });
}

void follow_sphinx(const ExampleRun& run, Conventions& conventions) {
    conventions.by_sphinx = conventions.by_project = run.standing != Standing::Advisory;
    conventions.manual = std::filesystem::path(run.config).parent_path().string();
    conventions.preamble = run.setup;
    const std::string config = conventions.by_sphinx ? run.config : "";
    conventions.directive_runner = tools::sphinx(tools::doctest(run.option_flags), config);
    conventions.loose_runner = tools::sphinx(tools::lenient_doctest(run.option_flags), config);
    // Whether autodoc shows a docstring is not known, so its bare prompts get the benefit of the doubt.
    if (conventions.guessed) conventions.runner = conventions.loose_runner;
}

void follow_runner(const ExampleRun& run, Dialect dialect, const std::string& conftests,
                   Conventions& conventions) {
    const bool is_xdoctest = run.tool == Tool::Xdoctest || has_plugin(run, {"xdoctest"});
    std::vector<std::string> flags = run.option_flags;
    if (has_plugin(run, {"pytest_doctestplus", "scipy_doctest"}))
        flags.append_range(std::array{"ELLIPSIS", "NORMALIZE_WHITESPACE", "FLOAT_CMP"});
    if (dialect == Dialect::Xdoctest || (dialect == Dialect::Auto && is_xdoctest)) {
        conventions.runner =
            is_xdoctest ? tools::xdoctest(flags, run.google_sections_only) : tools::xdoctest();
    } else {
        conventions.runner = tools::doctest(is_xdoctest ? std::vector<std::string>() : flags);
    }
    conventions.guessed = false;
    conventions.by_project = conventions.runs_prompts = true;
    conventions.supplies_names = run.supplies_names;
    conventions.pages_in_parts = has_plugin(run, {"pytest_doctest_docutils"});
    if (!run.setup.empty()) conventions.preamble = run.setup;
    if (run.tool != Tool::Pytest) return;
    const bool collects = !is_xdoctest && dialect != Dialect::Xdoctest && !conventions.code_blocks_only &&
                          conventions.module_globals;
    conventions.runs_scripts =
        collects && has_plugin(run, {"sybil", "pytest_markdown_docs", "pytest_codeblocks", "pytest_sphinx",
                                     "mktestdocs", "pytest_examples"});
    if (collects || !conftests.empty())
        conventions.runner = tools::under_pytest(conventions.runner, run, collects);
}

/// A conftest.py that provides for examples shows that pytest runs them, by a command that was not found.
void follow_conftests(const ExampleRun* near, const std::string& conftests, Conventions& conventions) {
    static const RE2 sign("doctest|printoptions");
    if (!RE2::PartialMatch(conftests, sign)) return;
    const ExampleRun run = near != nullptr && near->tool == Tool::Pytest ? *near : ExampleRun();
    if (conventions.guessed) conventions.runner = tools::lenient_doctest(run.option_flags);
    conventions.runner = tools::under_pytest(conventions.runner, run, false);
}

}  // namespace

tools::RunnerPtr Conventions::runner_for(const Block& block, std::string_view file) const {
    const bool is_free = guessed && !by_project;
    return is_free && (has_extended_syntax(block) || file.contains("# xdoctest:")) ? extended_runner : runner;
}

std::string conftests_above(const Snapshot& files, const std::string& path) {
    std::string text;
    for (std::filesystem::path folder = path; !folder.empty();) {
        folder = folder.parent_path();
        text += files.read((folder / "conftest.py").string()).value_or("");
    }
    return text;
}

Conventions conventions_of(const Settings& settings) {
    const ExampleSettings& given = settings.examples;
    const PresetValues& preset = values_of(settings.preset);
    const auto chosen = [&](auto key) { return given.*key ? given.*key : preset.examples.*key; };
    Conventions result{
        .timeout = given.timeout,
        .setup = given.setup.value_or(""),
        .code_blocks_only = chosen(&ExampleSettings::code_blocks_only).value_or(false),
        .module_globals = chosen(&ExampleSettings::module_globals).value_or(true),
        .ignore_whitespace = chosen(&ExampleSettings::ignore_whitespace).value_or(false),
        .bad_statements = chosen(&ExampleSettings::bad_statements).value_or(false),
    };
    if (!given.setup) result.preamble = preset.preamble;
    result.round_digits = chosen(&ExampleSettings::round_digits);
    if (const auto banned = chosen(&ExampleSettings::forbidden_imports)) result.forbidden_imports = *banned;
    if (const auto rewrites = chosen(&ExampleSettings::rewrites)) result.rewrites = *rewrites;
    const Dialect dialect = dialect_of(settings);
    result.guessed = dialect == Dialect::Auto;
    if (!result.guessed) result.runner = dialect == Dialect::Doctest ? tools::doctest({}) : tools::xdoctest();
    return result;
}

Conventions conventions_of(const Change& change, const std::string& path) {
    Conventions conventions = conventions_of(change.settings);
    const Habits& habits = *change.head_habits;
    std::vector<const ExampleRun*> runs;
    if (!values_of(change.settings.preset).own_runner) {
        runs = habits.runners_of(path);
        if (is_page(path)) {
            std::erase_if(runs, [](const ExampleRun* run) {
                return run->standing == Standing::Advisory && run->tool != Tool::Sphinx;
            });
        }
        const auto sphinx = std::ranges::find(runs, Tool::Sphinx, &ExampleRun::tool);
        if (sphinx != runs.end()) follow_sphinx(**sphinx, conventions);
        std::erase_if(runs, [](const ExampleRun* run) { return run->tool == Tool::Sphinx; });
        const std::string conftests = conftests_above(change.head->files(), path);
        if (!runs.empty()) {
            follow_runner(*runs.front(), dialect_of(change.settings), conftests, conventions);
        } else if (!conventions.by_project && !is_page(path)) {
            conventions.ignored = is_left_out(habits, path);
            follow_conftests(habits.runner_near(path), conftests, conventions);
        }
    }
    if (!conventions.by_project && is_page(path) &&
        !PathFilter({}, change.settings.examples.pages).admits(path))
        conventions.runs_prompts = conventions.runs_scripts = true;
    if (conventions.runner->manners().extended_syntax) conventions.extended_runner = conventions.runner;
    if (conventions.by_project && conventions.timeout == ExampleSettings().timeout)
        conventions.timeout *= kProjectTimeoutFactor;
    conventions.ignored |= path == "setup.py" || std::filesystem::path(path).filename() == "__main__.py";
    return conventions;
}

}  // namespace docent::checks::examples
