#include "checks/project/habits.hpp"

#include <doctest/doctest.h>

#include "checks/project/commands/shell.hpp"
#include "tests/checks/project/surveyed.hpp"

namespace docent::checks {
namespace {

using testing::Surveyed;

std::string workflow(const std::string& script, const std::string& on = "pull_request") {
    return "on: " + on + "\njobs:\n  test:\n    steps:\n      - run: " + script + "\n";
}

TEST_CASE("a checker's paths and flags come from its command, wherever that stands") {
    const testing::FileEdits commands{
        {"tox.ini", "[testenv:types]\ncommands =\n  py3: mypy --strict {posargs:src}\n"},
        {"tox.toml", "[env.types]\ncommands = [['mypy', '--strict', '{tox_root}/src']]\n"},
        {"noxfile.py", "WHERE = ['src']\ndef types(session):\n    session.run('mypy', '--strict', *WHERE)\n"},
        {"Makefile", "WHERE = src\ntypes:\n\t@uv run --group dev mypy --strict $(WHERE)\n"},
        {"pyproject.toml", "[tool.hatch.envs.types.scripts]\ncheck = 'mypy --strict {args:src}'\n"},
        {".github/workflows/ci.yml", workflow("python -m mypy --strict src 2>&1 | tee log")}};
    for (const auto& entry : commands) {
        CAPTURE(entry.first);
        const Surveyed found({entry, {"src/a.py", ""}, {"tests/b.py", ""}});
        REQUIRE(found.habits.checkers.size() == 1);
        const CheckerRun& run = found.habits.checkers[0];
        CHECK(run.source == entry.first);
        CHECK((run.standing == Standing::Required));
        CHECK((run.flags == Words{"--strict"}));
        CHECK(run.covers("src/a.py"));
        CHECK_FALSE(run.covers("tests/b.py"));
    }
}

TEST_CASE("a hook checks the files that its patterns leave, in its own environment") {
    const Surveyed found(testing::FileEdits{{".pre-commit-config.yaml", R"(repos:
- repo: https://github.com/pre-commit/mirrors-mypy
  hooks:
  - id: mypy
    files: ^src/
    exclude: |
      (?x)^(
        src/old/.*  # to be removed
      )$
    additional_dependencies: [attrs]
)"}});
    const CheckerRun& run = found.habits.checkers.at(0);
    CHECK(run.covers("src/a.py"));
    CHECK_FALSE(run.covers("src/old/a.py"));
    CHECK_FALSE(run.covers("a.py"));
    CHECK((run.isolated_with == Words{"attrs"}));
}

TEST_CASE("a run that cannot stop a pull request is advisory") {
    for (const std::string& text :
         {workflow("mypy . || true"), workflow("mypy .", "schedule"), workflow("pytest")}) {
        CAPTURE(text);
        const Surveyed found({{".github/workflows/ci.yml", text}, {"mypy.ini", "[mypy]\n"}});
        CHECK((found.habits.checkers.at(0).standing == Standing::Advisory));
    }
}

TEST_CASE("a subproject's files are checked with its own settings") {
    const Surveyed found({{"pyrightconfig.json", "{\n// sources\n\"include\": [\"app\",],\n}"},
                          {"lib/pyproject.toml", "[tool.mypy]\nexclude = ['^gen/']\n"},
                          {"lib/a.py", ""}});
    CHECK(found.habits.checkers_of("app/a.py").at(0)->config == "pyrightconfig.json");
    CHECK(found.habits.checkers_of("lib/a.py").at(0)->config == "lib/pyproject.toml");
    CHECK(found.habits.checkers_of("lib/gen/a.py").empty());
    CHECK(found.habits.checker_near("lib/gen/a.py")->folder == "lib");
}

TEST_CASE("pytest runs the examples that its settings and its command collect") {
    const Surveyed found({{"setup.cfg",
                           "[tool:pytest]\naddopts = --doctest-glob='*.rst'\n  --ignore pkg/old\n"
                           "testpaths = pkg docs\n"},
                          {".github/workflows/ci.yml", workflow("./check.sh")},
                          {"check.sh", "export MODE=quick\ncoverage run -m pytest --doctest-modules\n"},
                          {"pkg/old/a.py", ""},
                          {"docs/a.rst", ""}});
    const ExampleRun& run = found.habits.runners.at(0);
    CHECK(run.source == "check.sh");
    CHECK(run.config == "setup.cfg");
    CHECK(run.environment.at("MODE") == "quick");
    CHECK(run.covers("pkg/a.py"));
    CHECK(run.covers("docs/a.rst"));
    for (const char* path : {"pkg/old/a.py", "README.rst", "docs/a.md"})
        CHECK_FALSE_MESSAGE(run.covers(path), path);
}

TEST_CASE("pytest's command decides over its settings") {
    const Surveyed found({{"pytest.ini", "[pytest]\naddopts = --doctest-modules\nnorecursedirs = docs\n"},
                          {".github/workflows/ci.yml", workflow("pytest docs/code")},
                          {"docs/code/a.py", ""}});
    CHECK((found.habits.runners_of("docs/code/a.py").at(0)->standing == Standing::Required));
    CHECK((found.habits.runners_of("other.py").at(0)->standing == Standing::Advisory));
}

TEST_CASE("pyright --verifytypes checks no code") {
    const Surveyed found({{".github/workflows/ci.yml", workflow("pyright --verifytypes pkg")},
                          {"pyproject.toml", "[tool.pyright]\n"}});
    CHECK((found.habits.checkers.at(0).standing == Standing::Advisory));
}

TEST_CASE("Sphinx and Sybil are read from the Python that sets them up, which is not run") {
    const Surveyed found(
        {{"docs/conf.py",
          "raise SystemExit\nextensions = ['sphinx.ext.doctest']\n"
          "doctest_global_setup = 'import pkg'\n"},
         {"tox.ini", "[testenv:docs]\ncommands = sphinx-build -b doctest docs out\n"},
         {"conftest.py", "pytest_collect_file = Sybil(parsers=[], pattern='*.md').pytest()\n"}});
    CHECK(found.habits.runners_of("docs/a.rst").at(0)->setup == "import pkg");
    CHECK((found.habits.runners_of("README.md").at(0)->plugins == Words{"sybil"}));
    CHECK(found.habits.runners_of("pkg/a.py").empty());
}

TEST_CASE("a file that does not parse is named, and hides no other") {
    const Surveyed found({{"pyproject.toml", "[tool.mypy\n"},
                          {".github/workflows/ci.yml", "a: &a [*a, *a]\n"},
                          {"pytest.ini", "[pytest]\naddopts = --doctest-modules\n"}});
    CHECK(found.habits.unreadable.size() == 2);
    CHECK(found.habits.runners.at(0).docstrings);
}

TEST_CASE("a script's commands are found through quotes, variables and here-documents") {
    const auto commands =
        split_script("A='x y'\ncat <<END\nmypy no\nEND\nB=1 run \"$A\" $A \\\n $(date) # no\n");
    REQUIRE(commands.size() == 2);
    CHECK((commands[1].words == Words{"run", "x y", "x", "y", std::string(kUnknown)}));
    CHECK((commands[1].environment == ShellVariables{{"B", "1"}}));
}

}  // namespace
}  // namespace docent::checks
