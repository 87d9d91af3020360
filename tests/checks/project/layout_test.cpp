#include "checks/project/layout.hpp"

#include <doctest/doctest.h>

#include "checks/project/commands/shell.hpp"
#include "tests/checks/project/surveyed.hpp"

namespace docent::checks {
namespace {

using testing::Surveyed;

TEST_CASE("a monorepo's siblings are found, each with its own root, Python and dependencies") {
    const Surveyed found({{"pyproject.toml", R"([project]
name = "Top.Level"
requires-python = ">=3.11,<4"
dependencies = ["Typing_Extensions>=4; python_version<'3.12'", "core[fast]"]
optional-dependencies = {plot = ["matplotlib"]}
[tool.uv.workspace]
members = ["libs/all/*"]
)"},
                          {"src/top/__init__.py", ""},
                          {"libs/all/core/setup.py",
                           "NEEDS = ['six']\nsetup(name='core', package_dir={'': 'code'}, "
                           "python_requires='>=3.9', install_requires=NEEDS)\n"},
                          {"libs/all/core/code/space/core/a.py", ""},
                          {"tests/sample/pyproject.toml", "[project]\nname = 'sample'\n"}});
    const Layout& layout = found.project->layout();
    REQUIRE(layout.subprojects.size() == 2);
    CHECK(layout.subprojects[0].name == "top-level");
    CHECK((layout.subprojects[0].dependencies == Words{"typing-extensions", "core"}));
    CHECK((layout.subprojects[0].optional_dependencies == Words{"matplotlib"}));
    CHECK((layout.subprojects[1].dependencies == Words{"six"}));
    CHECK((layout.oldest_minor("src/top/a.py") == 11));
    CHECK((layout.oldest_minor("libs/all/core/code/a.py") == 9));
    CHECK(found.project->module_name("libs/all/core/code/space/core/a.py").dotted == "space.core.a");
    CHECK(found.project->owns("space.core", "src/top/__init__.py"));
    CHECK(found.project->owns("top_level._built", "src/top/__init__.py"));
    CHECK_FALSE(found.project->owns("six", "src/top/__init__.py"));
}

TEST_CASE("dependencies that only running setup.py would tell are unknown, not empty") {
    const Surveyed found(
        testing::FileEdits{{"setup.py", "setup(name='a', install_requires=read('needs.txt'))\n"}});
    CHECK_FALSE(found.project->layout().subprojects[0].dependencies);
}

TEST_CASE("a folder with no __init__.py is a package only where something says so") {
    const Surveyed found({{"setup.cfg", "\xEF\xBB\xBF[metadata]\r\nname = space.pkg\r\n"},
                          {"pytest.ini", "[pytest]\npythonpath = helpers\n"},
                          {"space/pkg/__init__.py", ""},
                          {"helpers/inner/a.py", ""},
                          {"loose/a.py", "from .b import c\n"},
                          {"scripts/run.py", "import os\n"}});
    CHECK(found.project->module_name("space/pkg/__init__.py").dotted == "space.pkg");
    CHECK(found.project->module_name("helpers/inner/a.py").dotted == "inner.a");
    CHECK(found.project->module_name("loose/a.py").dotted == "loose.a");
    CHECK(found.project->module_name("scripts/run.py").dotted == "run");
}

TEST_CASE("configured roots replace those that would be found") {
    const Surveyed found({{"src/a.py", ""}, {"code/b/c.py", ""}}, {.import_roots = {"./code/"}});
    CHECK((found.project->import_roots() == Words{"code"}));
    CHECK(found.project->module_name("code/b/c.py").dotted == "b.c");
}

}  // namespace
}  // namespace docent::checks
