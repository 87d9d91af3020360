#include "checks/engine/engine.hpp"

#include <doctest/doctest.h>

#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::checks {
namespace {

using testing::review;

const std::string kWrong = "def two():\n    \"\"\"\n    >>> two()\n    3\n    \"\"\"\n    return 2\n";

std::vector<std::string> reasons(const Report& report) {
    std::vector<std::string> keys;
    keys.reserve(report.not_checked.size());
    for (const auto& [path, reason] : report.not_checked) keys.push_back(path + " " + reason.key);
    return keys;
}

TEST_CASE("a finding keeps its id when lines move, and twins differ") {
    const std::string twice =
        "def two():\n    \"\"\"\n    >>> two()\n    3\n    >>> two()\n    3\n    \"\"\"\n    return 2\n";
    const Report first = review({.head = {{"a.py", twice}}, .rules = {"wrong-output"}});
    const Report moved = review({.head = {{"a.py", "import os\n\n\n" + twice}}, .rules = {"wrong-output"}});
    REQUIRE(first.findings.size() == 2);
    CHECK(first.findings[0].symbol == "a.two");
    CHECK(first.findings[0].id != first.findings[1].id);
    CHECK(first.findings[0].id == moved.findings.at(0).id);
    CHECK(moved.findings[0].lines.first == first.findings[0].lines.first + 3);
}

TEST_CASE("a file that the change broke is an error, and hides nothing in the others") {
    const Report report =
        review({.base = {{"a.py", "x = 1\n"}, {"old.py", "print 'a'\n"}},
                .head = {{"a.py", "x = 1\ny = (\n"}, {"b.py", kWrong}, {"old.py", "print 'b'\n"}}});
    REQUIRE(report.findings.size() == 2);
    CHECK(report.findings[0].message.key == "source.syntax_error");
    CHECK(report.findings[0].lines.first == 2);
    CHECK(report.findings[1].rule == "wrong-output");
    CHECK(reasons(report) == std::vector<std::string>{"old.py source.unparsable"});
}

TEST_CASE("an old failure that two rules see is listed once") {
    const auto module = [](int number) {
        return fmt::format(
            "import uuid\ndef f():\n    '''\n    >>> print(uuid.uuid4())\n    0\n    '''\n    return {}\n",
            number);
    };
    const Report report = review({.base = {{"a.py", module(1)}}, .head = {{"a.py", module(2)}}});
    CHECK(report.findings.empty());
    REQUIRE(report.preexisting.size() == 1);
    CHECK(report.preexisting.front().rule == "seed-misuse");
}

TEST_CASE("a file that cannot be read is named, unless it is excluded") {
    const std::string binary("\0\1", 2);
    const Report report =
        review({.head = {{"a.py", binary}, {"big.py", std::string(3 << 20, '\n')}, {"gen/b.py", binary}},
                .config = "paths: {exclude: [gen]}"});
    CHECK(report.findings.empty());
    CHECK(reasons(report) == std::vector<std::string>{"a.py source.binary", "big.py source.too_large"});
}

TEST_CASE("a fix that would bring a new error is withheld, and the others are offered") {
    const std::string shared = "def first(names: dict[str]) -> int:\n    return len(names)\n\n\n";
    const Report good = review({.head = {{"a.py", shared}}, .rules = {"generic-arity", "type-error"}});
    CHECK(good.findings.at(0).fix.has_value());
    const Report mixed = review({.head = {{"a.py", "SIZES: dict[str] = {1: 2}\n"}, {"b.py", kWrong}}});
    INFO(testing::describe(mixed));
    REQUIRE(mixed.findings.size() == 2);
    CHECK_FALSE(mixed.findings[0].fix.has_value());
    CHECK(mixed.findings[1].fix.has_value());
}

TEST_CASE("modules are named from their package, wherever it lies") {
    const Report report = review({.head = {{"src/pkg/__init__.py", ""},
                                           {"src/pkg/loose/a.py", kWrong},
                                           {"tools/my scripts/b.py", kWrong},
                                           {"vendor/inner/__init__.py", kWrong}},
                                  .rules = {"wrong-output"}});
    const std::vector<std::string> symbols(std::from_range,
                                           report.findings | std::views::transform(&Finding::symbol));
    CHECK(symbols == std::vector<std::string>{"pkg.loose.a.two", "b.two", "inner.two"});
}

TEST_CASE("a cancelled run gives no report") {
    const testing::GitRepository repository;
    Request request;
    request.base = repository.commit();
    request.head = repository.commit({{"a.py", kWrong}});
    std::stop_source source;
    const auto report = run(request, testing::host_for(repository.path()),
                            {source.get_token(), [&](const Message&) { source.request_stop(); }});
    CHECK(report.error().kind == Failure::Kind::Cancelled);
}

}  // namespace
}  // namespace docent::checks
