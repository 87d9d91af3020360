#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/checks/harness/sample_review.hpp"

namespace docent::checks {
namespace {

std::string listed(const std::vector<BriefEntry>& entries) {
    std::string text;
    for (const BriefEntry& entry : entries)
        text += fmt::format("{} {}\n", entry.symbol.empty() ? entry.path : entry.symbol, entry.why.substr(6));
    return text;
}

TEST_CASE("the brief confirms only what a checker or a run has judged") {
    constexpr std::string_view kModule = R"({0}import absent_package


def plain(n{1}){2}:
    return n + 1


def shown(n{1}){2}:
    """{3}"""
    return n + 1


def skipped(n):
    """{4}"""
    return n


def vague(n{5}){2}:
    return n


def foreign(n{1}){2}:
    return absent_package.size(n)


def silenced(n{1}){2}:
    return str(n){6}


def empty(n{1}){2}:
    raise NotImplementedError
)";
    const std::string typed =
        "def twice(n{}){}:\n    \"\"\"\n    >>> twice(2)\n    4\n    \"\"\"\n    return 2 * n\n";
    const Brief brief =
        testing::review(
            {.base = {{"a.py", fmt::format(kModule, "", "", "", "", "", "", "")},
                      {"b.py", fmt::format(fmt::runtime(typed), "", "")}},
             .head = {{"a.py", fmt::format(kModule, "from typing import Any\n", ": int", " -> int", "Next.",
                                           "\n    >>> skipped(1)  # doctest: +SKIP\n    1\n    ", ": Any",
                                           "  # type: ignore")},
                      {"b.py", fmt::format(fmt::runtime(typed), ": int", " -> int")},
                      {"README.md", "Hello\n"}}})
            .brief;
    CHECK_FALSE(brief.code_changed);
    CHECK(listed(brief.confirmed) ==
          "a.plain types_checked\na.shown types_checked\nb.twice types_seen\nb.twice example_passed\n");
    CHECK(listed(brief.to_read) ==
          "README.md file_unread\na.skipped example_not_run\na.vague types_vague\na.foreign types_vague\n"
          "a.silenced types_doubted\na.empty types_alone\n");
}

TEST_CASE("the brief names each place where more than annotations changed") {
    const Brief brief =
        testing::review(
            {.base = {{"body.py", "def f(n):\n    return n\n"},
                      {"fields.py", "import dataclasses\n\n\n@dataclasses.dataclass\nclass A:\n    x = 1\n"},
                      {"gone.py", "x = 1\n"},
                      {"imports.py", "from math import sqrt\n\nX = sqrt(4)\n"},
                      {"only_types.py", "def f(p):\n    return p\n"}},
             .head = {{"body.py", "def f(n: int):\n    return -n\n"},
                      {"fields.py",
                       "import dataclasses\n\n\n@dataclasses.dataclass\nclass A:\n    x: int = 1\n"},
                      {"imports.py", "from cmath import sqrt\n\nX = sqrt(4)\n"},
                      {"new.py", "print('hello')\n"},
                      {"only_types.py",
                       "from pathlib import Path\n\n\ndef f(p: Path) -> Path:\n    return p\n"}},
             .rules = {"wrong-output"}})
            .brief;
    CHECK(brief.code_changed);
    CHECK(listed(brief.to_read) ==
          "body.f code_changed\nfields.A code_changed\ngone.py file_gone\nimports code_changed\nnew "
          "code_changed\n"
          "only_types.f types_unchecked\n");
}

}  // namespace
}  // namespace docent::checks
