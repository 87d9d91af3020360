#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include "tests/checks/examples/bench.hpp"

namespace docent::checks::examples {
namespace {

using Names = std::set<std::string>;

TEST_CASE("a block is selected when it or its owner's code changed, not its prose, comments or place") {
    const auto module = [](std::string_view note, int number) {
        return function("reworded", fmt::format("{}\n\n>>> 1\n1", note), fmt::format("pass  # {}", note)) +
               function("edited", fmt::format(">>> x = {}", number)) +
               function("recoded", ">>> 1\n1", fmt::format("return {}", number)) +
               fmt::format(
                   "class Box:\n    '>>> x = 1'\n    @property\n    def size(self):\n        '>>> x = 1'\n"
                   "    @size.setter\n    def size(self, n):\n        return {}\n"
                   "    def other(self):\n        '>>> x = 1'\n",
                   number);
    };
    Bench bench({{"a.py", module("Old.", 1)}}, {{"a.py", "\n\n" + module("New.", 2)}});
    CHECK(bench.run().counts.passed == 4);
    Names edited;
    Names selected;
    for (const Block& block : bench.catalogue().blocks) {
        if (block.edited) edited.insert(block.owner->name);
        if (block.selected()) selected.insert(block.owner->name);
    }
    CHECK(edited == Names{"edited"});
    CHECK(selected == Names{"Box", "Box.size", "edited", "recoded"});
}

TEST_CASE("the types that pass through a changed function are recorded, but not for calls that raise") {
    Bench bench(kNothing, {{"a.py", R"py(import fractions

def first(items, *more, scale=None):
    """
    >>> first([1, 2], "a")
    1
    >>> first({0: fractions.Fraction(1)}, scale=(1, "b"))
    Fraction(1, 1)
    >>> first(3.5)
    Traceback (most recent call last):
    TypeError: ...
    >>> class Mine(str): pass
    >>> list(count(Mine()))
    [0]
    """
    return items[0]

def count(label):
    label = 0
    yield label
)py"}});
    const Results facts = bench.run();
    const ObservedTypes& first = facts.observed.at({"a.py", "first"});
    CHECK(first.parameters.at("items") == Names{"list[int]", "dict[int, fractions.Fraction]"});
    CHECK(first.parameters.at("more") == Names{"str"});
    CHECK(first.parameters.at("scale") == Names{"None", "tuple[int, str]"});
    CHECK(first.results == Names{"int", "fractions.Fraction"});
    CHECK(facts.observed.at({"a.py", "count"}).parameters.at("label") == Names{"str"});
    CHECK(facts.observed.at({"a.py", "count"}).results.empty());
}

TEST_CASE("a changed stub has the examples of the module beside it watched, but not counted") {
    Bench bench({{"a.py", function("f", ">>> f()\n1", "return 1")}}, {{"a.pyi", "def f() -> str: ...\n"}});
    const Results facts = bench.run();
    CHECK(facts.observed.at({"a.py", "f"}).results == Names{"int"});
    CHECK(facts.counts.passed == 0);
}

TEST_CASE("a capability lets its examples run, and those that lack one are counted with it") {
    const std::string module = function("f", ">>> # doctest: +REQUIRES(env:GPU)\n>>> 1\n1") +
                               function("g", ">>> # doctest: +REQUIRES(env:GPU, env:XPU)\n>>> 1 / 0");
    Bench bench(kNothing, {{"a.py", module}}, {}, {"GPU"});
    const ExampleCounts counts = bench.run().counts;
    CHECK(counts.passed == 1);
    CHECK(counts.skipped == 1);
    CHECK(counts.skipped_for == std::map<std::string, int>{{"XPU", 1}});
}

TEST_CASE(
    "the paddle preset fails bad statements and blocks without prompts, and lets SOLO start processes") {
    const auto block = [](std::string_view name, std::string_view code) {
        return function(name,
                        ".. code-block:: python\n\n    " + absl::StrReplaceAll(code, {{"\n", "\n    "}}));
    };
    const std::string module = block("fluid", ">>> # doctest: +SKIP('old')\n>>> from paddle import fluid") +
                               block("bare_skip", ">>> # doctest: +SKIP\n>>> x = 1") +
                               block("old", ">>> # required: gpu\n>>> x = 1") + block("unprompted", "x = 1") +
                               block("solo",
                                     ">>> # doctest: +SOLO('starts a process')\n>>> import multiprocessing\n"
                                     ">>> child = multiprocessing.get_context('fork').Process(target=print)\n"
                                     ">>> child.start(); child.join()\n>>> print(child.exitcode)\n0");
    Bench bench(kNothing, {{"a.py", module}},
                [](Request& request) { request.settings.preset = Preset::Paddle; });
    const Results facts = bench.run();
    CHECK(facts.counts.failed == 4);
    CHECK(facts.counts.passed == 1);
    CHECK(facts.runs.at("a.py:fluid:1").state == Run::State::Refused);
}

TEST_CASE("a re-check runs only the blocks that a fix changed, unless it changed code") {
    const auto module = [](std::string_view shown, std::string_view body) {
        return function("lucky", ">>> import uuid\n>>> print(uuid.uuid4())") +
               function("fixed", fmt::format(">>> 1\n{}", shown), body);
    };
    const auto drawn = [](const Results& facts) { return facts.runs.at("a.py:lucky:1").steps.at(1).printed; };
    Bench bench(kNothing, {{"a.py", module("2", "pass")}});
    const Results first = bench.run();
    CHECK(first.counts.failed == 1);

    bench.revise({{"a.py", module("1", "pass")}});
    const Results second = bench.run(&first);
    CHECK(second.counts.passed == 2);
    CHECK(drawn(second) == drawn(first));

    bench.revise({{"a.py", module("1", "return")}});
    CHECK(drawn(bench.run(&first)) != drawn(first));
}

TEST_CASE("a wrong output that follows the order of a set is seen to vary, however the set was made") {
    const std::vector<std::pair<std::string_view, bool>> bodies{
        {"return ['a', 'b', 'c']", false},
        {"return list({1, 2, 3})", false},
        {"return sorted({'a', 'b', 'c'})", false},
        {"seen = set(); list(map(seen.add, 'abc')); return list(seen)", true},
        {"return list(dict.fromkeys('abc').keys() - [])", true},
        {"return next(iter({'a', 'b', 'c'}))", true}};
    std::string source;
    for (const auto& [index, body] : std::views::enumerate(bodies))
        source += function(fmt::format("f{}", index), fmt::format(">>> f{}()\n'shown'", index), body.first);
    Bench bench(kNothing, {{"a.py", source}});
    const Results results = bench.run();
    REQUIRE(bench.catalogue().blocks.size() == bodies.size());
    for (const auto& [block, body] : std::views::zip(bench.catalogue().blocks, bodies)) {
        CAPTURE(body.first);
        CHECK(results.run_of(block)->steps.front().varies == body.second);
    }
}

TEST_CASE("watching what an example reads goes through none of its mocks") {
    const std::string example =
        ">>> from unittest import mock\n"
        ">>> with mock.patch('os.getcwd') as asked, mock.patch('os.path.realpath') as resolved:\n"
        "...     open('note.txt', 'w').close()\n"
        ">>> asked.call_count, resolved.call_count\n(0, 0)";
    CHECK(Bench(kNothing, {{"a.py", function("f", example)}}).run().counts.passed == 1);
}

TEST_CASE("an example may try to open names that no file can have") {
    const std::string example =
        ">>> import contextlib\n"
        ">>> for name in ['x' * 5000, chr(0xDC80), bytes([255]), '../../..', '/repo/../etc', '']:\n"
        "...     with contextlib.suppress(OSError): open(name)";
    CHECK(Bench(kNothing, {{"a.py", function("f", example)}}).run().counts.passed == 1);
}

TEST_CASE("an example keeps its own profiler when it outlasts the time for tracing") {
    const std::string example =
        ">>> import sys, time\n"
        ">>> sys.setprofile(lambda *event: None)\n"
        ">>> while time.process_time() < 1.5: pass\n"
        ">>> sys.getprofile() is not None\nTrue";
    CHECK(Bench(kNothing, {{"a.py", function("f", example)}}).run().counts.passed == 1);
}

TEST_CASE("bytecode that was kept from the base never stands in for a changed file") {
    Texts base = {{"pkg/__init__.py", ""}};
    std::string imports;
    for (int number = 0; number < 12; ++number) {
        base[fmt::format("pkg/m{}.py", number)] = "VALUE = 1\n";
        imports += fmt::format("from . import m{}\n", number);
    }
    Bench bench(base,
                {{"pkg/a.py", imports + function("f", ">>> m0.VALUE\n2")}, {"pkg/m0.py", "VALUE = 2\n"}});
    CHECK(bench.run().counts.passed == 1);
    CHECK(bench.run().counts.passed == 1);
}

TEST_CASE("a package's Python files are laid over its installed copy, whose extension module stays in use") {
    // rpds is in docent's own environment, and all of it but __init__.py is compiled.
    Bench bench(kNothing, {{"rpds/__init__.py", "from .rpds import List\nfrom .added import pair\n"},
                           {"rpds/added.py", "from . import List\n" + function("pair", R"(>>> import os, rpds
>>> rpds.pair(), hasattr(rpds, "HashTrieMap")
(List([1, 2]), False)
>>> any(name.endswith(".so") for name in os.listdir(os.path.dirname(rpds.__file__)))
True)",
                                                                               "return List([1, 2])")}});
    const Results facts = bench.run();
    CHECK(facts.not_checked.empty());
    CHECK(facts.counts.passed == 1);
}

}  // namespace
}  // namespace docent::checks::examples
