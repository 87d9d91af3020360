// Whole reviews of projects that run their examples in the ways that real ones do.
#include <doctest/doctest.h>

#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

using Said = std::vector<std::string>;

const std::string kDoctestModules = "[pytest]\naddopts = --doctest-modules\n";
const Texts kManual = {
    {"tox.ini", "[testenv]\ncommands = sphinx-build -b doctest docs out\n"},
    {"docs/conf.py",
     "import a_theme_that_is_missing\nextensions = ['sphinx.ext.autodoc', 'sphinx.ext.doctest']\n"
     "doctest_global_setup = 'UNIT = %r' % 'cm'\n"}};

Report reviewed(Texts base, Texts changed, std::string config = "") {
    changed.insert(base.begin(), base.end());
    return testing::review(
        {.base = std::move(base),
         .head = std::move(changed),
         .config = std::move(config),
         .rules = {"wrong-output", "example-raises", "example-undefined-name", "example-layout"}});
}

/// "error a.py:3 KEY" for each finding, then "unchecked KEY".
Said said(const Report& report) {
    Said lines;
    for (const Finding& finding : report.findings) {
        lines.push_back(fmt::format("{} {}:{} {}{}", name_of(finding.severity), finding.path,
                                    finding.lines.first, finding.message.key, finding.fix ? " fix" : ""));
    }
    for (const NotChecked& entry : report.not_checked) lines.push_back("unchecked " + entry.reason.key);
    return lines;
}

Texts with(Texts files, const Texts& more) {
    for (const auto& [path, text] : more) files[path] = text;
    return files;
}

TEST_CASE("pytest's fixtures, checkers, skips and marks decide, and unknown options do not stop it") {
    const Texts base{{"pytest.ini",
                      "[pytest]\naddopts = --doctest-modules --cov=pkg -n4 --strict-config --odd\n"
                      "asyncio_mode = auto\nfilterwarnings = error\n"},
                     {"conftest.py", R"(import doctest, pytest
ANY = doctest.register_optionflag("ANY")
Strict = doctest.OutputChecker
class Lenient(Strict):
    def check_output(self, want, got, flags):
        return bool(flags & ANY) or Strict.check_output(self, want, got, flags)
doctest.OutputChecker = Lenient
@pytest.fixture
def seats(): return 40
def pytest_collection_modifyitems(items):
    for item in items:
        if item.name.endswith("marked"): item.add_marker(pytest.mark.skip)
        if item.name.endswith("known"): item.add_marker(pytest.mark.xfail)
)"}};
    const Report report = reviewed(
        base, {{"a.py", function("wrong", ">>> getfixture('seats')\n41") +
                            function("any", ">>> 1  # doctest: +ANY\n2") +
                            function("marked", ">>> undefined") + function("known", ">>> 1 / 0") +
                            function("skips", ">>> import pytest; pytest.skip('no')\n>>> undefined") +
                            function("warns", ">>> import warnings; warnings.warn('old')")}});
    CHECK(said(report) ==
          Said{"error a.py:3 wrong_output.differs fix", "error a.py:31 example_raises.exception"});
    CHECK(report.examples.passed == 1);
    CHECK(report.examples.skipped == 3);
}

TEST_CASE("an example may rely on what one before it left in the module") {
    const Report report = reviewed(
        {{"pytest.ini", kDoctestModules}},
        {{"a.py", "seen = []\n" + function("a", ">>> seen.append(1)") + function("b", ">>> len(seen)\n1")}});
    CHECK(said(report).empty());
    CHECK(report.examples.passed == 2);
}

TEST_CASE("a project that is not installed has its metadata, and so its own plug-in") {
    const Texts base{
        {"pyproject.toml",
         "[project]\nname = 'kiln'\nversion = '1.2'\n"
         "[project.entry-points.pytest11]\nkiln = 'kiln.plugin'\n"
         "[tool.pytest.ini_options]\naddopts = '--doctest-modules'\n"},
        {"src/kiln/__init__.py", "from importlib.metadata import version\nVERSION = version('kiln')\n"},
        {"src/kiln/plugin.py", "import kiln, pytest\n@pytest.fixture\ndef hot(): return kiln.VERSION\n"}};
    const Report report = reviewed(base, {{"src/kiln/a.py", function("f", ">>> getfixture('hot')\n'1.2'")}});
    CHECK(said(report).empty());
    CHECK(report.examples.passed == 1);
}

TEST_CASE("doctestplus skips and compares, in modules and in pages") {
    const Report report =
        reviewed({{"pytest.ini", "[pytest]\ndoctest_plus = enabled\naddopts = --doctest-rst\n"}},
                 {{"a.py", "__doctest_skip__ = ['f']\n" + function("f", ">>> 1 / 0") +
                               function("g", ">>> 1 / 3  # doctest: +FLOAT_CMP\n0.3333333")},
                  {"guide.rst", ".. doctest-skip::\n\n    >>> 1 + 1\n    3\n\nThen:\n\n>>> 1 + 1\n3\n"}});
    CHECK(said(report) == Said{"error guide.rst:8 wrong_output.differs fix"});
    CHECK(report.examples.skipped == 2);
}

TEST_CASE("Sybil runs code with no prompts, in one namespace, and a failure is told once") {
    const Texts base{{"pytest.ini", "[pytest]\naddopts = -p no:doctest\n"},
                     {"conftest.py",
                      "from sybil import Sybil\nfrom sybil.parsers import markdown as m\n"
                      "pytest_collect_file = Sybil(parsers=[m.PythonCodeBlockParser(), m.SkipParser()], "
                      "patterns=['*.md']).pytest()\n"}};
    const Report report =
        reviewed(base, {{"README.md",
                         "```python\nsize = 2\n```\n\n<!-- skip: next -->\n\n```python\n1 / 0\n```\n\n"
                         "```python\n>>> size\n2\n```\n\n```python\nfine = 1\n\nhalf = size.half\n```\n\n"
                         "```python\nprint(half)\n```\n"}});
    CHECK(said(report) == Said{"error README.md:19 example_raises.exception"});
    CHECK(report.examples.passed == 2);
    CHECK(report.examples.skipped == 1);
}

TEST_CASE("an edit to a page is blamed for what it breaks further down") {
    const auto page = [](int size) {
        return fmt::format(">>> size = {}\n\nLater::\n\n    >>> size\n    1\n", size);
    };
    const Texts base{{"pytest.ini", "[pytest]\naddopts = --doctest-glob=*.rst\n"}, {"guide.rst", page(1)}};
    CHECK(said(reviewed(base, {{"guide.rst", page(2)}})) ==
          Said{"error guide.rst:5 wrong_output.page_changed"});
}

TEST_CASE("a page that nothing runs gets notes for slips in what was written, unless it is configured") {
    const std::string old = "```pycon\n>>> 1\n2\n```\n\n```python\nmade = 1\n```\n\n";
    const Texts head{
        {"README.md", old + "```pycon\n>>> 2 + 2\n5\n```\n\n```pycon\n>>> made\n1\n```\n\n"
                            "```pycon\n>>> import their_module\n```\n\n```python\nsketch()\n```\n"}};
    CHECK(said(reviewed({{"README.md", old}}, head)) == Said{"note README.md:11 wrong_output.differs"});
    CHECK(said(reviewed({{"README.md", old}}, head, "examples: {pages: [README.md]}")) ==
          Said{"error README.md:11 wrong_output.differs fix", "error README.md:25 undefined_name.unbound",
               "unchecked examples.missing_without_environment"});
}

TEST_CASE("Sphinx's directives work in a page, with groups, options and the settings of conf.py") {
    const Report report = reviewed(kManual, {{"docs/guide.rst", R"(Guide
~~~~~

.. testcode::

   for n in (size, UNIT):
       print(n)

.. testoutput::

   2
   mm

.. doctest:: other
   :options: +NORMALIZE_WHITESPACE

   >>> 'size' in globals(), 1
   (False,    1)

.. doctest::
   :skipif: UNIT == 'cm'

   >>> 1 / 0

.. testsetup::

   size = 2

.. testcode::

   print(size)
)"}});
    CHECK(said(report) == Said{"error docs/guide.rst:9 wrong_output.differs fix",
                               "error docs/guide.rst:31 wrong_output.no_testoutput"});
    CHECK(report.findings.front().fix.value().edits.front().replacement.ends_with("   cm\n"));
    CHECK(report.examples.skipped == 1);
}

TEST_CASE("under Sphinx a class belongs to no module") {
    CHECK(said(reviewed(kManual, {{"docs/a.rst", ">>> class A: pass\n>>> A\n<class 'A'>\n"}})).empty());
    CHECK(said(reviewed(kManual, {{"docs/a.rst", ">>> class A: pass\n>>> A\n<class '__main__.A'>\n"}})) ==
          Said{"error docs/a.rst:2 wrong_output.differs fix"});
}

TEST_CASE("pages that Sphinx passes get no error") {
    const Report report = reviewed(
        kManual, {{"docs/skipped.rst", ".. doctest::\n   :options: +SKIP\n\n   >>> client.get()\n   3\n"},
                  {"docs/setup.inc", ".. testsetup::\n\n   size = 2\n"},
                  {"docs/included.rst", ".. include:: setup.inc\n\n>>> size\n2\n"},
                  {"docs/list.rst", "- one\n\n  >>> 2\n  2\n- two\n"},
                  {"docs/groups.rst",
                   ".. testcode:: a\n\n   print(1)\n\n.. testcode:: b\n\n   print(2)\n\n"
                   ".. testoutput:: a\n\n   1\n\n.. testoutput:: b\n\n   2\n"}});
    CHECK(said(report) == Said{"note docs/included.rst:3 undefined_name.unbound",
                               "note docs/skipped.rst:4 undefined_name.unbound"});
}

TEST_CASE("under pytest an example may walk the project's folder, or write into it") {
    const std::string module =
        function("f", ">>> import pathlib\n>>> [p.name for p in pathlib.Path().rglob('*.rst')]\n['a.rst']") +
        function("g",
                 ">>> import glob\n>>> open('new.txt', 'w').close()\n>>> glob.glob('*.txt')\n['new.txt']");
    CHECK(said(reviewed({{"pytest.ini", kDoctestModules}, {"docs/a.rst", ""}}, {{"a.py", module}})).empty());
}

TEST_CASE("a test that hands doctest one module does not hold the others to it") {
    const Texts base{{"pkg/__init__.py", ""},
                     {"pkg/a.py", ""},
                     {"tests/test_docs.py",
                      "import doctest, pkg.a\ndef test_a(): assert not doctest.testmod(pkg.a).failed\n"}};
    const std::string loose = function("f", ">>> list(range(30))\n[0, 1, ..., 29]");
    CHECK(said(reviewed(base, {{"pkg/a.py", loose}, {"pkg/b.py", loose}})) ==
          Said{"error pkg/a.py:3 wrong_output.differs fix"});
}

TEST_CASE("under Sphinx a docstring has the set-up of its module and of the page that shows it") {
    const Texts base =
        with(kManual, {{"docs/api.rst", ".. testsetup::\n\n   import a\n\n.. automodule:: a\n"}});
    const std::string module =
        "'''\n.. testsetup::\n\n    size = 2\n'''\n" + function("f", ">>> a.f(), size\n(None, 2)") +
        function("g", ".. testcode::\n\n    a.f()\n    a.h()") +
        function("i", ">>> int('x')\nTraceback (most recent call last):\nValueError: not a number");
    CHECK(said(reviewed(base, {{"a.py", module}})) ==
          Said{"error a.py:17 example_raises.exception", "note a.py:22 wrong_output.other_message"});
}

TEST_CASE("a string is run if a call or an assignment makes it a docstring, and not otherwise") {
    const Texts base{{"pkg/__init__.py", "from . import core, docs\n"},
                     {"pkg/core.py", "def f(): return 1\ndef g(): return 2\n"}};
    const std::string docs = R"(from . import core
def attach(name, text): getattr(core, name).__doc__ = text
attach("f", """
    >>> f()
    7
    """)
core.g.__doc__ = """
    >>> g()
    2
    """
len("""
    >>> only data
    """)
)";
    const Report report = reviewed(base, {{"pkg/docs.py", docs}});
    CHECK(said(report) == Said{"error pkg/docs.py:4 wrong_output.differs fix"});
    CHECK(report.examples.passed == 1);
}

TEST_CASE("nobody is accused, and nothing is called old, where the neighbours fail at the base") {
    const auto module = [](int result) {
        return function("f", ">>> unit\n'cm'", fmt::format("return {}", result)) +
               function("g", ">>> unit * 2\n'cmcm'");
    };
    const Report report = reviewed({{"pytest.ini", kDoctestModules}, {"a.py", module(1)}},
                                   {{"a.py", module(2) + function("h", ">>> 0\n3")}});
    CHECK(said(report) == Said{"unchecked examples.other_setup"});
    CHECK(report.preexisting.empty());
}

TEST_CASE("where a plug-in is missing, what is new is a note with no fix, and the report says why") {
    const std::string old = function("f", ">>> 1\n2");
    const Report report =
        reviewed({{"pyproject.toml",
                   "[tool.pytest.ini_options]\naddopts = ['--doctest-docutils-modules', '-p no:doctest']\n"},
                  {"conftest.py",
                   "import pytest\n@pytest.fixture(autouse=True)\n"
                   "def names(doctest_namespace): doctest_namespace['size'] = 2\n"},
                  {"a.py", old}},
                 {{"a.py", old + function("g", ">>> size\n3")}});
    CHECK(said(report) == Said{"note a.py:9 wrong_output.differs"});
    CHECK(report.examples.stood_in_for == std::set<std::string>{"pytest_doctest_docutils"});
}

TEST_CASE(
    "a file that a conftest leaves out for want of a package gets notes, and one that it always does none") {
    const auto said_with = [](const char* conftest) {
        return said(reviewed({{"pytest.ini", kDoctestModules}, {"conftest.py", conftest}},
                             {{"a.py", function("f", ">>> 1\n2")}}));
    };
    CHECK(said_with("try:\n    import not_installed\nexcept ImportError:\n    collect_ignore = ['a.py']\n") ==
          Said{"note a.py:3 wrong_output.differs"});
    CHECK(said_with("collect_ignore = ['a.py']\n").empty());
}

TEST_CASE("where a conftest cannot be imported, an example that needs it is not checked") {
    const Report report = reviewed(
        {{"pytest.ini", kDoctestModules}, {"conftest.py", "import not_installed\nnames = ['size']\n"}},
        {{"a.py", function("f", ">>> size\n2") + function("g", ">>> 1\n2")}});
    CHECK(said(report) ==
          Said{"note a.py:9 wrong_output.differs", "unchecked examples.missing_without_environment"});
}

TEST_CASE("an example is told of the memory limit, of wide spaces, and of what replaces REQUIRES") {
    const Report report = reviewed({{"pytest.ini", kDoctestModules}},
                                   {{"a.py", function("f", ">>> _ = bytearray(1 << 46)") +
                                                 function("g", ">>> import os; os.kill(os.getpid(), 9)") +
                                                 function("h", "\u3000\u3000>>> 1\n\u3000\u30001")},
                                    {"b.py", function("f", ">>> 1  # doctest: +REQUIRES(env:GPU)\n1")}});
    CHECK(said(report) == Said{"error a.py:3 example_raises.memory", "error a.py:8 example_raises.memory",
                               "note a.py:13 example_layout.wide_indent",
                               "error b.py:3 example_raises.requires"});
}

TEST_CASE("the list of old failures is capped, and has its total") {
    const auto module = [](int result) {
        std::string example;
        for (int number = 1; number <= 60; ++number) example += fmt::format(">>> {}\n0\n", number);
        return function("f", example, fmt::format("return {}", result));
    };
    const Report report = reviewed({{"a.py", module(1)}}, {{"a.py", module(2)}});
    CHECK(report.preexisting.size() == 50);
    CHECK(report.preexisting_total == 60);
}

}  // namespace
}  // namespace docent::checks::examples
