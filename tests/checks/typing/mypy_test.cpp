#include <algorithm>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "checks/engine/engine.hpp"
#include "checks/tools/type_checker/type_checker.hpp"
#include "tests/checks/harness/sample_review.hpp"
#include "tests/support/git/git_repository.hpp"
#include "tests/support/results.hpp"

namespace docent::checks::typing {
namespace {

using testing::must;

/// Reviews commits of one repository with one cache, and counts the reviews that needed mypy.
struct Reviews {
    testing::GitRepository repository;
    std::filesystem::path cache_dir = testing::host_for({}).cache_dir;
    int with_mypy = 0;

    Report of(const std::string& base, const std::string& head) {
        Host host = testing::host_for(repository.path());
        host.cache_dir = cache_dir;
        Request request;
        request.base = base;
        request.head = head;
        const auto count = [&](const Message& step) {
            with_mypy += static_cast<int>(step.key == "typing.progress");
        };
        return must(run(request, host, {.progress = count}));
    }

    /// Whether any of the caches that mypy has left for any repository holds this text.
    [[nodiscard]] bool cached(std::string_view text) const {
        const std::filesystem::recursive_directory_iterator files(cache_dir);
        return std::ranges::any_of(files, [&](const std::filesystem::directory_entry& file) {
            return file.path().filename() == "cache.db" && testing::read_file(file).contains(text);
        });
    }
};

TEST_CASE("a base that moved is never judged by the previous one's cache") {
    Reviews reviews;
    const std::string user = "from stock import count\nOLD: int = ''\n";
    const std::string first = reviews.repository.commit({{"stock.py", "count: int\n"}, {"shop.py", user}});
    const std::string fine = reviews.repository.commit({{"shop.py", user + "total: int = count\n"}});
    const Report before = reviews.of(first, fine);
    CHECK(before.findings.empty());
    CHECK(before.preexisting.size() == 1);

    // The same size, within the same second.
    const std::string moved = reviews.repository.commit({{"stock.py", "count: str\n"}, {"shop.py", user}});
    const std::string wrong = reviews.repository.commit({{"shop.py", user + "total: int = count\n"}});
    CHECK(reviews.of(moved, wrong).findings.size() == 1);
}

TEST_CASE("a large import is cached from the base, and nothing of the head is") {
    const testing::TempDir cache;
    Reviews reviews{.cache_dir = cache.path()};
    testing::FileEdits files{{"shop.py", "import part0\nbase_marker_name = 1\n"}};
    constexpr int kParts = 40;
    for (int part = 0; part < kParts; ++part) {
        files[fmt::format("part{}.py", part)] = fmt::format("import part{}\n", (part + 1) % kParts);
    }
    const std::string base = reviews.repository.commit(files);
    const std::string head = reviews.repository.commit({{"shop.py", "import part0\nhead_marker_name = 1\n"}});
    CHECK(reviews.of(base, head).not_checked.empty());
    CHECK(reviews.cached("base_marker_name"));
    CHECK_FALSE(reviews.cached("head_marker_name"));
}

TEST_CASE("a changed signature is checked against all its callers in a large package") {
    testing::Sample sample{
        .base = {{"mypy.ini", "[mypy]\n"}, {"shop/__init__.py", "def weigh(grams: int) -> None: ...\n"}}};
    constexpr int kModules = 120;
    for (int number = 0; number < kModules; ++number)
        sample.base[fmt::format("shop/till{:03}.py", number)] = "from . import weigh\nweigh(True)\n";
    sample.base["shop/till119.py"] = "from . import weigh\nweigh(250)\n";
    sample.head = sample.base;
    sample.head["shop/__init__.py"] = "def weigh(grams: bool) -> None: ...\n";
    const Report report = testing::review(sample);
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings.front().path == "shop/__init__.py");
    CHECK(report.findings.front().message.excerpts.at(0).text.starts_with("shop/till119.py:2:"));
}

TEST_CASE("a change to nothing but docstrings needs no mypy") {
    Reviews reviews;
    const std::string base = reviews.repository.commit({{"shop.py", "'''One.'''\nA = 1\n"}});
    const std::string reworded = reviews.repository.commit({{"shop.py", "'''One.\n\nTwo.\n'''\nA = 1\n"}});
    reviews.of(base, reworded);
    CHECK(reviews.with_mypy == 0);
    const Report report =
        reviews.of(base, reviews.repository.commit({{"shop.py", "'''One.\n\nTwo.\n'''\nA: str = 1\n"}}));
    CHECK(reviews.with_mypy == 1);
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings.front().lines.first == 5);
}

TEST_CASE("an edit inside a function with no annotations needs no mypy, unless others can see it") {
    Reviews reviews;
    const auto with_body = [&](std::string_view body) {
        return reviews.repository.commit(
            {{"shop.py", fmt::format("class Shop:\n    def open(self):\n        {}\n", body)}});
    };
    const std::string base = with_body("return 1");
    reviews.of(base, with_body("print(2)\n        return 2"));
    CHECK(reviews.with_mypy == 0);
    int runs = 0;
    for (const char* body : {"self.size = 1", "import os", "size: int = 1", "return 1\nsize = 1"}) {
        reviews.of(base, with_body(body));
        CHECK(reviews.with_mypy == ++runs);
    }
    const std::string checked =
        reviews.repository.commit({{"mypy.ini", "[mypy]\ncheck_untyped_defs = true\n"}});
    CHECK(reviews.of(checked, with_body("return 1 + ''")).findings.size() == 1);
}

TEST_CASE("errors and fixes keep their place in a Latin-1 file with CRLF") {
    const testing::Texts head{{"shop.py",
                               "# coding: latin-1\r\nfrom typing import List\r\ndef caf\xe9(\xe9: List[int]) "
                               "-> str: return \xe9\r\n"}};
    const Report report = testing::review({.head = head, .rules = {"type-error", "legacy-typing-form"}});
    INFO(testing::describe(report));
    CHECK(report.findings.size() == 2);
    CHECK(testing::with_fixes(head, report)
              .at("shop.py")
              .ends_with("(\xe9: list[int]) -> str: return \xe9\r\n"));
}

TEST_CASE("a probe that hangs or dies is reported with the cause") {
    const auto failure = [](const char* script, std::chrono::milliseconds time) {
        const sandbox::Job job{.argv = {"/bin/sh", "-c", script}, .limits = {.time = time}};
        return tools::call_probe("mypy", job, nlohmann::json::object(), {}).error().message;
    };
    CHECK(failure("while :; do :; done", std::chrono::milliseconds(100)).key == "typing.timed_out");
    const Message crash =
        failure("echo Traceback >&2; echo KeyError: 1 >&2; exit 1", std::chrono::minutes(1));
    CHECK(crash.key == "typing.crashed");
    CHECK(crash.args.at("cause") == "KeyError: 1");
}

}  // namespace
}  // namespace docent::checks::typing
