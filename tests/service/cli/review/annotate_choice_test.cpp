// Which type `docent annotate` chooses, where the tests alone do not settle it.
#include "tests/service/cli/review/shop.hpp"

namespace docent::testing {
namespace {

void check_written(const std::string& module, std::initializer_list<const char*> signatures) {
    for (const std::string signature : signatures)
        CHECK_MESSAGE(module.contains(signature), signature, module);
}

TEST_CASE_FIXTURE(Shop, "the module's own names are used: aliases, a TypeVar and a named tuple") {
    add(R"(import re
from collections import namedtuple
from typing import Final, Literal, TypeVar

T = TypeVar("T")
_Plugin = object
Mode = Literal["fast", "safe"]
Pair = namedtuple("Pair", "left right")


def lookup(plugin, name):
    print(getattr(plugin, name))


def best_mode():
    return "fast"


def checked(value):
    assert value is not ...
    return value


def split(text):
    return Pair(*text.split())


def matcher():
    return re.compile("a")


class Box:
    def __init__(self, title):
        self.title: Final = title
)",
        "from shop.a import *\n\n\ndef test_all():\n"
        "    checked(1), checked([b'a']), split('a b'), matcher(), Box('a')\n");
    check_written(annotated(),
                  {"lookup(plugin: _Plugin, name: str)", "best_mode() -> Mode:", "checked(value: T) -> T:",
                   "split(text: str) -> Pair:", "matcher() -> re.Pattern[str]:", "(self, title: str)"});
}

TEST_CASE_FIXTURE(Shop,
                  "a renamed scalar, a path and a member of the family are written as the module does") {
    add(R"(import os

Pos = int
StrPath = str | os.PathLike[str]


def skip(pos):
    print(pos + 1)


def load(path):
    print(os.fspath(path))


class Stop:
    def either(self, other):
        self.others = [other]


class Never(Stop): ...
)",
        "import pathlib\n\n\ndef test_all(a):\n"
        "    a.skip(1), a.load(pathlib.Path()), a.Stop().either(a.Never())\n");
    // Only the fixture names the package.
    repository.commit(
        {{"tests/conftest.py",
          "import pytest\n\nimport shop.a\n\n\n@pytest.fixture\ndef a():\n    return shop.a\n"}});
    check_written(annotated(), {"skip(pos: Pos)", "load(path: StrPath)", "either(self, other: \"Stop\")"});
}

TEST_CASE_FIXTURE(Shop, "a name or one caller does not outweigh what the tests show") {
    add(R"(from typing import Any, Literal, TypedDict

Mode = Literal["fast", "safe"]
Value = Any
Swap = None


class Config(TypedDict):
    size: int


class Shape:
    def clone(self):
        raise NotImplementedError


class Circle(Shape):
    def clone(self) -> "Circle":
        return Circle()


def double(value, mode):
    return value * len(mode)


def dump(data):
    return len(data)


def save(config: Config) -> None:
    dump(config)


def swap(patcher, replacement):
    patcher.setattr("os.getcwd", replacement)
)",
        "from shop.a import *\n\n\ndef test_all():\n    double(1, 'rb'), dump('a')\n");
    check_written(annotated(), {"double(value: int, mode: str)", "dump(data: str | Config)",
                                "def clone(self):", "swap(patcher, replacement) -> None:"});
}

TEST_CASE_FIXTURE(Shop, "a method with no code takes the types of its overrides, and is judged by them") {
    const auto module = [](const char* result) {
        return fmt::format(
            "class Source:\n    def read(self, name){}:\n        raise NotImplementedError\n\n\n"
            "class Memory(Source):\n    def read(self, name):\n        return name.encode()\n",
            result);
    };
    add(module(""), "from shop.a import *\n\n\ndef test_read():\n    Memory().read('a')\n");
    check_written(annotated(), {"read(self, name: str) -> bytes:\n        raise"});
    const nlohmann::json findings = findings_of(module(" -> int"));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0]["severity"] == "note");
    CHECK(findings[0]["fix"]["edits"][0]["replacement"] == "    def read(self, name) -> bytes:\n");
}

TEST_CASE_FIXTURE(Shop, "what a checker knows corrects a type, and costs no neighbour its own") {
    add(R"(import os


class Event: ...


class Ask(Event):
    size = 1


class Tell(Event):
    size = 2


def size_of(event):
    return event.size


def greet(name, loudly):
    print(name, loudly)


def main():
    greet(os.environ.get("NAME"), True)
)",
        "from shop.a import *\n\n\ndef test_all():\n    size_of(Ask()), size_of(Tell()), greet('a', "
        "False)\n");
    repository.commit({{"mypy.ini", "[mypy]\n"}});
    check_written(annotated(), {"size_of(event: Ask | Tell)", "greet(name: str | None, loudly: bool)"});
}

TEST_CASE_FIXTURE(Shop, "a result that a mock supplied is no evidence") {
    add("import time\n\n\ndef now():\n    return time.localtime()\n",
        "from unittest import mock\n\nfrom shop.a import *\n\n\ndef test_now():\n"
        "    with mock.patch('time.localtime', return_value='noon'):\n        now()\n");
    check_written(annotated(), {"def now():"});
}

TEST_CASE_FIXTURE(Shop, "tests run though pytest is to write reports, or uses the package itself") {
    const auto installed =
        must(checks::process::run({.argv = {tools_dir() / "bin/python", "-Ic",
                                            "import inspect, pluggy; print(inspect.getsource(pluggy))"}}));
    repository.commit(
        {{"pytest.ini", "[pytest]\naddopts = --junitxml=junit.xml\nlog_file = tests.log\n"},
         {"src/pluggy/__init__.py", installed.out},
         {"src/pluggy/loud.py", kShout},
         {"tests/test_it.py", "from pluggy.loud import shout\n\n\ndef test_it():\n    shout(b'a')\n"}});
    const auto outcome = docent({"annotate", "--diff", "src/pluggy/loud.py"});
    CHECK_MESSAGE(outcome.exit_code == 0, outcome.err);
    check_written(outcome.out, {"shout(text: bytes"});
}

}  // namespace
}  // namespace docent::testing
