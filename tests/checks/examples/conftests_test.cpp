// What these cases expect of a project that pytest runs is what `pytest --doctest-modules` gives.
#include <doctest/doctest.h>

#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

const std::string kDraws137 = ">>> import random\n>>> random.randrange(1000)\n137";

/// The run of an example in a new module. It must not depend on whether another module changed too.
Run run_in_project(Texts project, std::string_view example) {
    project.try_emplace("pytest.ini", "[pytest]\naddopts = --doctest-modules\n");
    project.try_emplace("pkg/__init__.py", "");
    const std::string module = "import pkg\n" + function("f", example);
    const Run alone = Bench(project, {{"pkg/a.py", module}}).run().runs.at("pkg/a.py:f:1");
    const Results beside =
        Bench(project, {{"pkg/a.py", module}, {"pkg/b.py", function("g", ">>> 1\n1")}}).run();
    CHECK(beside.runs.at("pkg/a.py:f:1").state == alone.state);
    CHECK(beside.broken_imports.empty());
    return alone;
}

bool passes_in_project(const Texts& project, std::string_view example) {
    return run_in_project(project, example).state == Run::State::Passed;
}

TEST_CASE("a seed holds wherever a conftest or the package sets it") {
    for (const char* seeding : {
             "random.seed(1)",
             "def pytest_configure(config): random.seed(1)",
             "def pytest_configure(): random.seed(1)",
             "def pytest_sessionstart(session): random.seed(1)",
             "def pytest_runtest_setup(item):\n    if 'slow' not in item.keywords: random.seed(1)",
         }) {
        CAPTURE(seeding);
        CHECK(passes_in_project({{"conftest.py", fmt::format("import random\n{}\n", seeding)}}, kDraws137));
    }
    CHECK(passes_in_project({{"pkg/__init__.py", "import random\nrandom.seed(1)\n"}}, kDraws137));
}

TEST_CASE("a conftest runs after the package that holds it, and before one below it") {
    const auto passes_with = [](const char* conftest, std::string_view shown) {
        return passes_in_project({{"pkg/__init__.py", "import random\nrandom.randrange(1000)\n"},
                                  {conftest, "import random\nrandom.seed(1)\n"}},
                                 fmt::format(">>> import random\n>>> random.randrange(1000)\n{}", shown));
    };
    CHECK(passes_with("pkg/conftest.py", "137"));
    CHECK(passes_with("conftest.py", "582"));
}

TEST_CASE("an option has the default that the conftest gave it") {
    const Texts project{{"conftest.py", R"(import pkg, pytest
def pytest_addoption(parser):
    parser.addoption('--most-digits', type=int, default='2')
    parser.getgroup('mine').addoption('--plain', dest='fancy', action='store_false')
    parser.addini('unit', 'of length', default='cm')
def pytest_configure(config):
    pkg.seen = [config.getoption('--most-digits'), config.option.fancy, config.getini('unit')]
@pytest.fixture(autouse=True)
def more(request):
    pkg.seen.append(request.config.getoption('most_digits'))
)"}};
    CHECK(passes_in_project(project, ">>> pkg.seen\n[2, True, 'cm', 2]"));
}

TEST_CASE("a conftest's warning filter does not reach the examples") {
    CHECK(passes_in_project({{"conftest.py", "import warnings\nwarnings.simplefilter('error')  # seed\n"}},
                            ">>> import warnings\n>>> warnings.warn('old', DeprecationWarning)"));
}

TEST_CASE("under another runner, only a conftest that speaks of examples is followed") {
    const auto is_followed = [](const char* command, std::string_view word) {
        const Texts project{{"pytest.ini", ""},
                            {"Makefile", fmt::format("test:\n\t{}\n", command)},
                            {"conftest.py", fmt::format("import pkg\npkg.{0} = pkg.marked = 1\n", word)}};
        return passes_in_project(project, ">>> hasattr(pkg, 'marked')\nTrue");
    };
    CHECK(is_followed("pytest --xdoctest", "seed"));
    CHECK_FALSE(is_followed("python -m doctest pkg/a.py", "seed"));
    CHECK_FALSE(is_followed("xdoctest pkg", "autouse"));
    CHECK(is_followed("python -m doctest pkg/a.py", "doctest"));
    CHECK_FALSE(is_followed("pytest", "seed"));
    CHECK(is_followed("pytest", "autouse"));
}

TEST_CASE("a missing dependency is named though the package's import was tried before") {
    Texts project{{"pkg/__init__.py", "from .core import *\nNAMES = dir(core)\nimport not_installed\n"},
                  {"pkg/core.py", ""}};
    CHECK(run_in_project(project, ">>> 1\n1").reason.args.at("module") == "not_installed");
    project["conftest.py"] = "import pkg  # doctest\n";
    CHECK(run_in_project(project, ">>> 1\n1").reason.args.at("module") == "not_installed");
}

TEST_CASE("random output is not faulted when the code that seeds it could not run") {
    for (const char* head : {"def pytest_configure(config):", "@pytest.fixture(autouse=True)\ndef fix():"}) {
        const Texts project{
            {"conftest.py",
             fmt::format("import random, pytest\n{}\n    import not_installed\n    random.seed(1)\n", head)}};
        const Run run = run_in_project(project, kDraws137);
        CHECK(run.state == Run::State::NotChecked);
        CHECK(run.reason.args.at("module") == "not_installed");
        CHECK(run_in_project(project, ">>> import random\n>>> random.random() < 1\nFalse").has_mismatch());
    }
}

}  // namespace
}  // namespace docent::checks::examples
