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
    CHECK(passes_in_project({{"conftest.py", "import random\ndef pytest_configure(): random.seed(1)\n"}},
                            kDraws137));
    CHECK(passes_in_project({{"pkg/__init__.py", "import random\nrandom.seed(1)\n"}}, kDraws137));
}

TEST_CASE(
    "under another runner, a conftest is not followed, unless no runner is known and it speaks of one") {
    const auto is_followed = [](const char* command, std::string_view word) {
        const Texts project{{"Makefile", fmt::format("test:\n\t{}\n", command)},
                            {"pkg/__init__.py", ""},
                            {"conftest.py", fmt::format("import pkg\npkg.{0} = pkg.marked = 1\n", word)}};
        const std::string module = "import pkg\n" + function("f", ">>> hasattr(pkg, 'marked')\nTrue");
        return Bench(project, {{"pkg/a.py", module}}).run().counts.passed == 1;
    };
    CHECK(is_followed("pytest --xdoctest", "seed"));
    CHECK_FALSE(is_followed("python -m doctest pkg/*.py", "doctest"));
    CHECK_FALSE(is_followed("pytest", "seed"));
    CHECK(is_followed("pytest", "doctest"));
}

TEST_CASE("a missing dependency is named though the package's import was tried before") {
    Texts project{{"pkg/__init__.py", "from .core import *\nNAMES = dir(core)\nimport not_installed\n"},
                  {"pkg/core.py", ""}};
    CHECK(run_in_project(project, ">>> 1\n1").reason.args.at("module") == "not_installed");
    project["conftest.py"] = "import pkg  # doctest\n";
    CHECK(run_in_project(project, ">>> 1\n1").reason.args.at("module") == "not_installed");
}

TEST_CASE("no two examples, of one file or of two, hold a fixture's resource at once") {
    const Texts project{{"pytest.ini", "[pytest]\naddopts = --doctest-modules\n"},
                        {"conftest.py",
                         "import os, pytest\n@pytest.fixture(autouse=True)\ndef server():\n"
                         "    os.mkdir('/tmp/taken')\n    yield\n    os.rmdir('/tmp/taken')\n"}};
    const std::string slow = ">>> import time; time.sleep(0.2)";
    const std::string module = function("f", slow) + function("g", slow);
    CHECK(Bench(project, {{"a.py", module}, {"b.py", module}}).run().counts.passed == 4);
}

TEST_CASE("examples that only fail side by side are not accused") {
    const std::string module = function(
        "f", ">>> import os, time\n>>> os.mkdir('/tmp/demo'); time.sleep(0.5); os.rmdir('/tmp/demo')");
    CHECK(Bench(kNothing, {{"pkg/__init__.py", ""}, {"pkg/a.py", module}, {"pkg/b.py", module}})
              .run()
              .counts.passed == 2);
}

TEST_CASE("an example is not checked when its fixture fails") {
    const Run run = run_in_project(
        {{"conftest.py",
          "import pytest\n@pytest.fixture(autouse=True)\ndef fix():\n    import not_installed\n"}},
        kDraws137);
    CHECK(run.state == Run::State::NotChecked);
    CHECK(run.reason.args.at("module") == "not_installed");
}

}  // namespace
}  // namespace docent::checks::examples
