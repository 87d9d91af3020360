#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include "checks/engine/census.hpp"
#include "checks/engine/engine.hpp"
#include "checks/reach/outline.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::checks {
namespace {

using testing::FileEdits;
using testing::must;
using Lines = std::vector<std::string>;

std::string function(std::string_view name, std::string_view example, std::string_view body) {
    return fmt::format("def {}():\n    '''\n    {}\n    '''\n    {}\n\n", name,
                       absl::StrReplaceAll(example, {{"\n", "\n    "}}), body);
}

const std::string kCore = "LIMIT = 3\n\ndef double(x):\n    return 2 * x\n\ndef unused():\n    return 0\n";

/// `b.four` calls `double` by name, and `c.hidden` in a way that only a run shows.
const FileEdits kPackage{
    {"pkg/__init__.py", ""},
    {"pkg/core.py", kCore},
    {"pkg/b.py", "from .core import LIMIT, double\n\n" +
                     function("four", ">>> four()\n4", "return double(2)") +
                     function("limit", ">>> limit()\n3", "return LIMIT")},
    {"pkg/c.py", function("hidden", ">>> hidden()\n6",
                          "return getattr(__import__('pkg.co' + 're').core, 'dou' + 'ble')(3)")}};

struct Repository {
    explicit Repository(FileEdits more = {}) {
        more.insert_range(kPackage);
        base = git.commit(more);
        settings.typing.checker = "none";
    }

    [[nodiscard]] Report audit(const std::string& since = "") const {
        Request request{.head = "main", .settings = settings, .since = since};
        make_census(request);
        return must(run(request, testing::host_for(git.path())));
    }

    [[nodiscard]] Report review(const FileEdits& edits) const {
        git.git({"switch", "--quiet", "--detach", "main"});
        const std::string head = git.commit(edits);
        git.git({"switch", "--quiet", "main"});
        return must(run({.base = "main", .head = head, .settings = settings}, testing::host_for(git.path())));
    }

    [[nodiscard]] Report review(std::string_view from, std::string_view to) const {
        return review({{"pkg/core.py", absl::StrReplaceAll(kCore, {{from, to}})}});
    }

    testing::GitRepository git;
    std::string base;
    Settings settings;
};

/// Each finding as "PATH:LINE RULE", with the examples that it names.
Lines said(const Report& report) {
    Lines lines;
    for (const Finding& finding : report.findings) {
        lines.push_back(fmt::format("{}:{} {}", finding.path, finding.lines.first, finding.rule));
        if (finding.message.args.contains("examples"))
            lines.back() += ": " + absl::StrReplaceAll(finding.message.args.at("examples"), {{"\n", ", "}});
    }
    for (const auto& [path, reason] : report.not_checked) lines.push_back(path + " " + reason.key);
    return lines;
}

TEST_CASE("with no record, imports and names lead to the examples that a change breaks") {
    const Repository repository;
    const Report report = repository.review("2 * x", "3 * x");
    CHECK(said(report) == Lines{"pkg/core.py:4 wrong-output: pkg/b.py:5 four"});
    CHECK(report.findings.at(0).severity == Severity::Error);
    CHECK(testing::describe(report).contains("`pkg.core.double` breaks examples that pass without it"));
    CHECK(said(repository.review("LIMIT = 3", "LIMIT = 4")) ==
          Lines{"pkg/core.py:1 wrong-output: pkg/b.py:12 limit"});
}

TEST_CASE("after an audit, a review runs exactly the examples that executed the changed function") {
    const Repository repository;
    CHECK(repository.audit().examples.passed == 3);
    CHECK(said(repository.review("2 * x", "x.size")) ==
          Lines{"pkg/core.py:4 example-raises: pkg/b.py:5 four, pkg/c.py:3 hidden"});
    const Report harmless = repository.review("2 * x", "x + x");
    CHECK(said(harmless).empty());
    CHECK(harmless.examples.passed == 2);
    CHECK(repository.review("return 0", "return 1").examples.passed == 0);
    CHECK(repository.review("double(x):", "double(x: int) -> int:").examples.passed == 0);
    // No call shows who reads a constant.
    CHECK(said(repository.review("LIMIT = 3", "LIMIT = 4")) ==
          Lines{"pkg/core.py:1 wrong-output: pkg/b.py:12 limit"});
}

TEST_CASE("under pytest, an audit records each example for itself, and none suffers from the one before") {
    const Repository repository(
        {{"pytest.ini", "[pytest]\naddopts = --doctest-modules\n"},
         {"pkg/d.py", "from . import core\nSEEN = []\n" +
                          function("a_leaks", ">>> SEEN.append(core.double(1))", "pass") +
                          function("b_clean", ">>> SEEN, core.unused()\n([], 0)", "pass") +
                          function("c_again", ">>> core.double(4)\n8", "pass") +
                          function("d_other", ">>> core.unused()\n0", "pass") +
                          function("e_exits", ">>> import os; os._exit(1)", "pass") +
                          function("f_after", ">>> 1\n1", "pass")}});
    const Report audited = repository.audit();
    CHECK(audited.examples.failed == 1);
    CHECK(audited.examples.passed == 8);
    CHECK(repository.review("return 0", "return 1 - 1").examples.passed == 2);
    CHECK(repository.review("2 * x", "x + x").examples.passed == 4);
}

TEST_CASE("an import that a change drops is missed, though other examples make it") {
    const std::string uses = ">>> from pkg.styles import name\n>>> name()\n'monokai'";
    const std::string imports = function("f", ">>> import pygments.styles.monokai\n" + uses, "pass");
    const std::string body = "    return pygments.styles.monokai.MonokaiStyle.name\n";
    const Repository repository(
        {{"pytest.ini", "[pytest]\naddopts = --doctest-modules\n"},
         {"pkg/styles.py", "def name():\n    import pygments.styles.monokai\n" + body},
         {"pkg/w.py", imports},
         {"pkg/x.py", imports},
         {"pkg/y.py", imports},
         {"pkg/z.py", function("f", uses, "pass")}});
    const Lines lines =
        said(repository.review({{"pkg/styles.py", "def name():\n    import pygments.styles\n" + body}}));
    REQUIRE(lines.size() == 1);
    CHECK(lines.front().ends_with("pkg/z.py:3 f"));
}

TEST_CASE("a name or a file that is gone is reported once, where that can be") {
    const Repository repository;
    const Lines renamed = said(repository.review("def double", "def twice"));
    REQUIRE(renamed.size() == 1);
    CHECK(renamed[0].starts_with("pkg/core.py:3 example-raises: pkg/b.py:5 four"));
    const Lines deleted = said(repository.review({{"pkg/core.py", std::nullopt}}));
    REQUIRE(deleted.size() == 1);
    CHECK(deleted[0].starts_with("pkg/b.py:5 example-raises"));
}

TEST_CASE("an import that closes a cycle is found by an example of a module that imports the file") {
    const Repository repository;
    const Lines cycle = said(repository.review("LIMIT = 3", "from .b import four\nLIMIT = 3"));
    REQUIRE(cycle.size() == 1);
    CHECK(cycle[0].starts_with("pkg/core.py:1 example-raises"));
    CHECK(said(repository.review("LIMIT = 3", "from .c import hidden\nLIMIT = 3")).empty());
}

TEST_CASE("an example in the changed file keeps its own lines") {
    const std::string own = function("ten", ">>> ten()\n10", "return double(5)");
    const Repository repository({{"pkg/core.py", kCore + own}});
    CHECK(
        said(repository.review({{"pkg/core.py", absl::StrReplaceAll(kCore, {{"2 * x", "3 * x"}}) + own}})) ==
        Lines{"pkg/core.py:4 wrong-output: pkg/b.py:5 four", "pkg/core.py:10 wrong-output"});
}

TEST_CASE("a page is reached by what an earlier block of it executed") {
    Repository repository({{"guide.md",
                            "```pycon\n>>> from pkg import c\n>>> six = c.hidden()\n```\n\n"
                            "```pycon\n>>> six\n6\n```\n"}});
    repository.settings.examples.pages = {"guide.md"};
    REQUIRE(repository.audit().findings.empty());
    CHECK(said(repository.review("2 * x", "3 * x")) ==
          Lines{"pkg/core.py:4 wrong-output: pkg/b.py:5 four, pkg/c.py:3 hidden, guide.md:6"});
}

TEST_CASE("what fails at the base too, or only by chance or by the order of a set, accuses nobody") {
    std::string text = "import random\nfrom .core import double\n\n";
    for (int index = 0; index < 6; ++index) {
        text += function(fmt::format("old{}", index), ">>> double(1)\n7", "pass");
        text += function(fmt::format("toss{}", index), ">>> double(random.randrange(2))\n0", "pass");
    }
    text += function("order", ">>> list({'a', 'b'})[double(0)]\n'a'", "pass");
    text += function("other_order", ">>> list({'a', 'b'})[double(0)]\n'b'", "pass");
    const Repository repository({{"pkg/a.py", text}});
    CHECK(said(repository.review("2 * x", "x + x")).empty());
    // Nor do they hide a break that is further away.
    const Lines broken = said(repository.review("2 * x", "x * x + 1 if x == 2 else 2 * x"));
    CHECK(broken == Lines{"pkg/core.py:4 wrong-output: pkg/b.py:5 four"});
}

TEST_CASE("a package that the machine lacks is named, and is no break") {
    const Repository repository;
    CHECK(said(repository.review("return 2", "import not_installed_here\n    return 2")).back() ==
          "pkg/b.py examples.missing_without_environment");
}

TEST_CASE("past the budget the nearest run, and the rest are counted") {
    Repository repository(
        {{"far/__init__.py", ""},
         {"far/away.py", "from pkg.core import double\n" + function("f", ">>> double(4)\n8", "pass")}});
    REQUIRE(repository.audit().findings.empty());
    repository.settings.examples.reach = 2;
    const Report report = repository.review("2 * x", "3 * x");
    CHECK(said(report) ==
          Lines{"pkg/core.py:4 wrong-output: pkg/b.py:5 four, pkg/c.py:3 hidden", " reach.left"});
    CHECK(report.not_checked.at(0).reason.args.at("count") == "1");
    repository.settings.examples.reach = 0;
    CHECK(said(repository.review("2 * x", "3 * x")).empty());
}

TEST_CASE("files that are newer than the record are chosen by name, until a partial audit adds them") {
    const Repository repository;
    CHECK(!repository.audit(repository.base).audited);
    const std::string second = repository.git.commit(
        {{"pkg/d.py", "from .b import four\n" + function("eight", ">>> eight()\n8", "return 2 * four()")},
         {"pkg/e.py", function("e", ">>> __import__('pkg.c').c.hidden()\n6", "pass")}});
    CHECK(repository.review("2 * x", "x + x").examples.passed == 3);

    const Report partial = repository.audit(repository.base);
    CHECK(partial.audited == std::set<std::string>{"pkg/d.py", "pkg/e.py"});
    CHECK(partial.examples.passed == 2);
    CHECK(repository.review("2 * x", "x + x").examples.passed == 4);

    repository.git.commit({{"pkg/b.py", absl::StrReplaceAll(*kPackage.at("pkg/b.py"), {{"double(2)", "5"}})},
                           {"pkg/e.py", std::nullopt}});
    const Report broken = repository.audit(second);
    CHECK(broken.audited == std::set<std::string>{"pkg/b.py", "pkg/d.py", "pkg/e.py"});
    CHECK(broken.examples.failed == 2);
    CHECK(repository.review("2 * x", "x + x").examples.passed == 1);
}

TEST_CASE("a break stands beside a fix that moves its lines") {
    Repository repository;
    const Report report =
        repository.review("LIMIT = 3\n\ndef double(x):\n    return 2 * x",
                          "'''\n>>> print('a\\\\nb')\nc\n'''\nLIMIT = 3\ndef double(x):\n    return 3 * x");
    CHECK(said(report) == Lines{"pkg/core.py:2 wrong-output", "pkg/core.py:7 wrong-output: pkg/b.py:5 four"});
    CHECK(report.findings.at(0).fix);
}

TEST_CASE("an outline tells code from examples and prose") {
    const std::string text =
        "\xEF\xBB\xBF"
        "from a import (\r\n    b as c,\r\n)\r\nTABLE = {\r\n  1: c,\r\n}\r\n@mark\r\nclass K(Base):\r\n"
        "    def m(\r\n        self,\r\n    ):  # note\r\n        '''prose\r\ndef not_code\r\n"
        "        >>> K().m()\r\n        '''\r\n        def inner(): return x.y\r\n";
    Lines parts;
    for (const reach::Part& part : reach::outline_of_module(text))
        parts.push_back(fmt::format("{}: {} / {}", part.name, fmt::join(part.in_code, " "),
                                    fmt::join(part.in_examples, " ")));
    CHECK(parts == Lines{":  / ", ": from a import b as c / ", "TABLE: 1 c / ", "K: mark Base / ",
                         "K.m: self def inner return x .y / K .m"});
}

}  // namespace
}  // namespace docent::checks
