#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "tests/service/cli/review/shop.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

TEST_CASE_FIXTURE(Shop,
                  "annotate keeps comments, a BOM and line ends, and --diff is a patch that does the same") {
    const auto saved = [](const std::string& text) {
        return "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}});
    };
    add(saved(kShout), kShoutTest);
    const auto shown = docent({"annotate", "--diff", "shop"});
    CHECK(module() == saved(kShout));
    CHECK(shown.err.contains("Annotations in this patch: 3. Places left for you: 0."));
    CHECK(shown.err.contains("seen in the tests"));
    const std::string wanted =
        saved("def shout(text: bytes, times: int = 1) -> bytes:  # loudly\n    return text * times\n");
    repository.git({"apply"}, shown.out);
    CHECK(module() == wanted);
    repository.git({"restore", "."});
    CHECK(annotated() == wanted);
    CHECK(annotated() == wanted);
}

TEST_CASE_FIXTURE(Shop,
                  "what annotate writes leaves every name, import and annotation that code reads as it was") {
    add(R"(import os
from datetime import date

os.sep
from typing import TYPE_CHECKING
from .genes import *


class Day:
    @property
    def date(self):
        return date.today()

    def before(self, other=None):
        return other is None


def make():
    return Sequence()


def first(items):
    return items[0], len(items)
)",
        R"(import datetime
import shop


def test_all():
    assert not shop.Day().before(datetime.date.today()) and shop.make() and shop.first([1])
    assert shop.Sequence.__module__ == "shop.genes"
)");
    repository.commit({{"shop/__init__.py", "from .genes import *\nfrom .a import *\n"},
                       {"shop/genes.py", "class Sequence:\n    pass\n"}});
    const std::string written = annotated();
    INFO(written);
    CHECK_FALSE(written.contains("other: date"));
    CHECK_FALSE(written.contains("collections.abc import Sequence"));
    CHECK(written.contains("def make() -> "));
    const auto tested = must(checks::process::run(
        {.argv = {tools_dir() / "bin/python", "-B", "-m", "pytest", "-pno:cacheprovider"},
         .directory = repository.path()}));
    CHECK_MESSAGE(tested.succeeded(), tested.out);

    repository.commit({{".github/docent.yml", "preset: strict\n"},
                       {"shop/a.py",
                        "class Row:\n    size: int\n\n\ndef read(text='1'):\n    return "
                        "Row.__annotations__['size'](text)\n"}});
    std::ignore = docent({"annotate", "shop/a.py"});
    CHECK(module().contains("text: str"));
    CHECK_FALSE(module().contains("__future__"));
}

TEST_CASE_FIXTURE(Shop, "calls that raised, mocks and classes of the tests are no evidence") {
    add(R"(class Item:
    price = 2


def cost(item, count):
    return item.price * range(count).stop


def keep(thing):
    thing.stay()
)",
        R"(from unittest import mock

import pytest

from shop.a import *


class Sample(Item):
    pass


def test_cost():
    assert cost(Sample(), 2) == 4
    cost(mock.Mock(price=1), 1)
    with pytest.raises(TypeError):
        cost(Item(), "2")


def test_that_fails():
    keep(mock.Mock())
    assert False
)");
    const auto outcome = docent({"annotate", "shop/a.py"});
    CHECK(outcome.exit_code == 0);
    CHECK(module().contains("def cost(item: Item, count: int) -> int:"));
    CHECK(module().contains("def keep(thing) -> None:"));
    CHECK(outcome.err.contains("shop/a.py:9: Annotate `thing` of `keep` yourself"));
}

TEST_CASE_FIXTURE(Shop, "types are written as a person would, for the oldest supported Python") {
    const std::string source = R"(class Cart:
    def __len__(self):
        return self.size

    def fill(self, names, note=None):
        def inner(name):
            return name

        self.size = sum(1 for name in names)
        return self


def pairs(count):
    yield from ((n, n) for n in range(count))
)";
    const std::string tests =
        "from shop.a import *\n\n\ndef test_all():\n    Cart().fill(['a'], 'x').fill(('b', 'c'))\n    "
        "list(pairs(2))\n";
    SUBCASE("3.11") {
        add(source, tests, "3.11");
        const std::string written = annotated();
        CHECK(written.contains("def __len__(self) -> int:"));
        CHECK(written.contains("def fill(self, names: Iterable[str], note: str | None = None) -> Self:"));
        CHECK(written.contains("def inner(name):"));
        CHECK(written.contains("def pairs(count: int) -> Iterator[tuple[int, int]]:"));
        CHECK(written.contains("from collections.abc import Iterable, Iterator\n"));
    }
    SUBCASE("3.8") {
        add(source, tests, "3.8");
        const std::string written = annotated();
        CHECK(written.contains(R"(note: "str | None" = None) -> "Cart":)"));
        CHECK(written.contains("-> Iterator[Tuple[int, int]]:"));
        CHECK_FALSE(written.contains("collections.abc"));
    }
}

TEST_CASE_FIXTURE(Shop, "a class of another module is imported for the checker alone, so no cycle is made") {
    repository.write({{"shop/b.py", "import shop.a\n\n\nclass Till:\n    total = 1\n"}});
    add("def read(till):\n    return till.total\n",
        "from shop.a import read\nfrom shop.b import Till\n\n\ndef test_read():\n    read(Till())\n");
    const std::string written = annotated();
    CHECK(written.contains("if TYPE_CHECKING:\n    from shop.b import Till\n"));
    CHECK(written.contains(R"(def read(till: "Till") -> int:)"));
}

TEST_CASE_FIXTURE(Shop, "what is there stays, and a type that brings an error is taken back") {
    repository.write({{"mypy.ini", "[mypy]\n"}});
    add("def first(text, width: float) -> str:\n    return text.strip()[:width]\n\n\n"
        "def size(items):\n    return items.total if hasattr(items, 'x') else items + 1 if items else "
        "items.nothing\n",
        "from shop.a import *\n\n\ndef test_all():\n    first('a', 1)\n    size(1)\n");
    const auto outcome = docent({"annotate", "shop/a.py"});
    CHECK(module().contains("width: float) -> str:"));
    CHECK(module().contains("def size(items)"));
    CHECK(outcome.err.contains("brought an error"));
    CHECK_FALSE(module().contains("Any"));
}

TEST_CASE_FIXTURE(Shop, "an error in another file, or at one parameter, takes back only its own cause") {
    add(kShout + R"(

class Stamp:
    def __init__(self, clock=print, utc=True):
        self.clock = clock

    def __call__(self, event):
        return event
)",
        kShoutTest + "\n\ndef test_stamp():\n    assert Stamp(Stamp())(1) == 1\n");
    repository.commit({{"mypy.ini", "[mypy]\n"},
                       {"shop/b.py",
                        "from typing import Callable\nfrom .a import Stamp\n\n"
                        "STEPS: list[Callable[[str], str]] = [Stamp()]\n"}});
    const std::string written = annotated();
    INFO(written);
    CHECK(written.contains("def shout(text: bytes, times: int = 1) -> bytes:"));
    CHECK(written.contains("utc: bool = True) -> None:"));
    CHECK_FALSE(written.contains("event: int"));
}

TEST_CASE_FIXTURE(Shop,
                  "tests run though a build would write the version, and an alias is known by its name") {
    add("from .kinds import EventDict\n\n\ndef count(event_dict):\n    return len(event_dict)\n" + kShout,
        kShoutTest + "    assert count({'a': 1}) == 1\n");
    repository.commit({{"pyproject.toml",
                        "[project]\nname = 'shop'\n[tool.setuptools_scm]\nwrite_to = 'shop/_version.py'\n"},
                       {"shop/kinds.py",
                        "from typing import Any, MutableMapping\n\nEventDict = MutableMapping[str, Any]\n"},
                       {"shop/__init__.py", "from ._version import __version__\n"}});
    const std::string written = annotated();
    INFO(written);
    CHECK(written.contains("text: bytes"));
    CHECK(written.contains("event_dict: EventDict"));
}

TEST_CASE_FIXTURE(Shop, "None for a value that is not needed, or one odd result, is no error") {
    const auto module = [](const char* parameters, const char* result) {
        return fmt::format("def render({}){}:\n    return how(text)\n", parameters, result);
    };
    add(module("name, text, how=str", ""),
        "from shop.a import render\n\n\ndef test_plain():\n    render(None, 'a')\n\n\n"
        "def test_own():\n    render(None, 'a', len)\n");
    const json findings = findings_of(module("name: str, text: str, how=str", " -> str"));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["rule"] == "return-type-contradicted");
    CHECK(findings[0]["severity"] == "note");
}

TEST_CASE_FIXTURE(Shop, "one test is enough to doubt a union, which is meant to list all that works") {
    const auto module = [](const char* parameter) {
        return fmt::format("def twice({}):\n    return x * 2\n", parameter);
    };
    add(module("x"),
        "from shop.a import twice\n\n\ndef test_whole():\n    twice(1)\n\n\ndef test_text():\n    "
        "twice('a')\n\n\n"
        "def test_raw():\n    twice(b'a')\n");
    const json findings = findings_of(module("x: int | str"));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["severity"] == "note");
    CHECK(findings[0]["message"].get<std::string>().contains("`test_raw` passes `bytes`"));
}

TEST_CASE_FIXTURE(Shop, "a stand-in for a date counts as the class that it stands in for") {
    add("def year_of(day):\n    return day.year\n",
        "from freezegun import FakeDate\n\nfrom shop.a import *\n\n\ndef test_year():\n    "
        "year_of(FakeDate(2020, 1, 1))\n");
    repository.commit({{"freezegun.py", "import datetime\n\n\nclass FakeDate(datetime.date):\n    pass\n"}});
    CHECK(RE2::PartialMatch(annotated(), R"(day: (datetime\.)?date\))"));
}

TEST_CASE_FIXTURE(Shop, "in a large suite, only the tests that name the module run") {
    add(kShout, "");
    FileEdits files{
        {"shop/loud.py", kShout},
        {"tests/test_z.py", "from shop.loud import shout\n\n\ndef test_it():\n    shout(b'a')\n"}};
    for (int index = 0; index < 70; ++index)
        files[fmt::format("tests/test_{}.py", index)] =
            "import shop\n\n\ndef test_it():\n    __import__('shop.lo' + 'ud', fromlist='*').shout([1])\n";
    repository.commit(files);
    CHECK(docent({"annotate", "--diff", "shop/loud.py"}).out.contains("def shout(text: bytes, "));
}

TEST_CASE_FIXTURE(Shop, "tests that cannot run only mean less evidence") {
    SUBCASE("they do not import") {
        add(kShout, "import not_installed_anywhere\n" + kShoutTest);
        CHECK(annotated(3).contains("def shout(text, times: int = 1)"));
    }
    SUBCASE("they are switched off") {
        repository.write({{".github/docent.yml", "tests: {evidence: false}\n"}});
        add(kShout, kShoutTest);
        CHECK(annotated().contains("def shout(text, times: int = 1)"));
    }
    SUBCASE("they are late, and what was seen counts") {
        repository.write({{".github/docent.yml", "tests: {timeout: 3}\n"}});
        add(kShout, kShoutTest +
                        "\n\nfor n in range(9):\n    globals()[f'test_{n}'] = lambda: "
                        "__import__('time').sleep(60)\n");
        CHECK(annotated(3).contains("def shout(text: bytes"));
    }
}

TEST_CASE_FIXTURE(Shop, "a review names the test that speaks against an annotation, and mends each mistake") {
    const std::string other = "\n\ndef load(box):\n    return box.pop()\n";
    add(kShout + other,
        kShoutTest + "\n\ndef test_again():\n    shout(b'b')\n    load([1])\n    assert False\n");
    const json findings = findings_of(
        "def shout(text: str, times: int = 1):  # loudly\n    return text * times\n\n\n"
        "def load(box) -> str:\n    return box.pop()\n");
    REQUIRE_MESSAGE(findings.size() == 2, findings.dump());
    CHECK(findings[0]["message"].get<std::string>().contains("`test_shout` passes `bytes`"));
    CHECK(findings[0]["fix"]["edits"][0]["replacement"] ==
          "def shout(text: bytes, times: int = 1):  # loudly\n");
    CHECK(findings[1]["fix"]["edits"][0]["replacement"] == "def load(box) -> int:\n");
}

TEST_CASE_FIXTURE(Shop, "tests run only for a change that writes annotations") {
    add(kShout, kShoutTest);
    environment["DOCENT_LOG_LEVEL"] = "debug";
    const TempDir cache;
    environment["XDG_CACHE_HOME"] = cache.path();
    const auto traces = [&](const std::string& module) {
        repository.write({{"shop/a.py", module}});
        return docent({"review"}).err.contains("pytest said");
    };
    CHECK_FALSE(traces(kShout + "\n\nLIMIT = 3\n"));
    CHECK(traces(absl::StrReplaceAll(kShout, {{"(text,", "(text: bytes,"}})));
    // The base's run serves every change that only annotates.
    CHECK_FALSE(traces(absl::StrReplaceAll(kShout, {{"times=1", "times: int = 1"}})));
}

TEST_CASE_FIXTURE(Shop, "without sys.monitoring, as before Python 3.12, the same is seen") {
    const TempDir folder;
    const auto environment_dir = folder.path() / "env";
    must(checks::process::run({.argv = {tools_dir() / "bin/python", "-m", "venv", "--without-pip",
                                        "--system-site-packages", environment_dir}}));
    for (const auto& version : std::filesystem::directory_iterator(environment_dir / "lib"))
        write_file(version.path() / "site-packages/older.pth",
                   "import pdb, sys; vars(sys).pop('monitoring', None)\n");
    add(kShout + "\n\ndef each(box):\n    yield box.pop()\n",
        "import sys\n" + kShoutTest + "    assert not hasattr(sys, 'monitoring')\n    list(each([1.5]))\n");
    CHECK(docent({"annotate", "--python", environment_dir / "bin/python", "shop/a.py"}).exit_code == 0);
    CHECK(module().contains("def shout(text: bytes, times: int = 1) -> bytes:"));
    CHECK(module().contains("def each(box: list[float]) -> Iterator[float]:"));
}

TEST_CASE_FIXTURE(Shop, "under the paddle preset, annotations are deferred and options become a TypedDict") {
    repository.write({{".github/docent.yml", "preset: paddle\n"}});
    add(R"(def make(size, name=None):
    """Gives the size and the label."""
    return {"size": size, "label": name or ""}
)",
        "from shop.a import *\n\n\ndef test_make():\n    make(1, 'a')\n", "3.8");
    const std::string written = annotated();
    INFO(written);
    CHECK(written.starts_with("from __future__ import annotations\n"));
    CHECK(written.contains(
        "if TYPE_CHECKING:\n\n    class _Make(TypedDict):\n        size: int\n        label: str\n"));
    CHECK(written.contains("def make(size: int, name: str | None = None) -> _Make:"));
}

TEST_CASE_FIXTURE(Shop, "the README shows what annotate writes") {
    std::string before;
    std::string after;
    const std::string readme = read_file(source_dir() / "README.md");
    const std::size_t start = readme.find("```diff\n") + std::strlen("```diff\n");
    for (const std::string_view line :
         absl::StrSplit(readme.substr(start, readme.find("```", start) - start), '\n', absl::SkipEmpty())) {
        if (line.front() != '+') before += std::string(line.substr(1)) + "\n";
        if (line.front() != '-') after += std::string(line.substr(1)) + "\n";
    }
    add(before, "from shop.a import *\n\n\ndef test_total():\n    total([1.5])\n    total([2.0], 0.5)\n");
    CHECK(annotated().ends_with(after));
}

TEST_CASE_FIXTURE(Shop, "annotate needs a path") {
    CHECK(docent({"annotate"}).exit_code == 2);
    CHECK(docent({"annotate", "no/such.py"}).exit_code == 2);
}

}  // namespace
}  // namespace docent::testing
