#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "checks/system/process/process.hpp"
#include "service/cli/review/progress_line.hpp"
#include "tests/service/cli/review/checkout.hpp"
#include "tests/support/results.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

const std::string kRight = "def two():\n    \"\"\"\n    >>> two()\n    2\n    \"\"\"\n    return 2\n";
const std::string kWrong = absl::StrReplaceAll(kRight, {{"    2\n", "    3\n"}});

TEST_CASE_FIXTURE(Checkout, "by default the working tree is compared with the default branch") {
    repository.git({"switch", "--quiet", "--create", "topic"});
    repository.commit({{"a.py", kRight}});
    CHECK(docent({"review"}).exit_code == 0);
    repository.write({{"a.py", kWrong}});
    const auto outcome = docent({"review", "--format", "json"});
    CHECK(outcome.exit_code == 1);
    const json report = json::parse(outcome.out);
    CHECK(report["base"] == repository.git({"rev-parse", "main"}));
    CHECK(report["examples"] == json{{"passed", 0}, {"failed", 1}, {"skipped", 0}});
    CHECK(report["findings"][0]["rule"] == "wrong-output");
    CHECK(report["findings"][0]["fix"]["edits"] ==
          json::array({{{"path", "a.py"}, {"start_line", 4}, {"end_line", 4}, {"replacement", "    2\n"}}}));
}

TEST_CASE_FIXTURE(Checkout, "text shows the source and the fix, in colour and Chinese only when asked") {
    repository.write({{"a.py", absl::StrReplaceAll(kWrong, {{"two()\n", "two()  # \x1b[2J\n"}})}});
    const std::string plain = docent({"review"}).out;
    CHECK(plain.contains("error [wrong-output]"));
    CHECK(plain.contains("     4 |     3\n"));
    CHECK(plain.contains("+     2\n"));
    CHECK_FALSE(plain.contains('\x1b'));
    environment.insert({{"FORCE_COLOR", "1"}, {"LANG", "zh_CN.UTF-8"}});
    const std::string painted = docent({"review"}).out;
    CHECK(painted.contains("\x1b[31m"));
    CHECK(painted.contains("错误 1 处"));
    CHECK_FALSE(painted.contains("\x1b[2J"));
}

TEST_CASE_FIXTURE(Checkout, "an Actions annotation is one line, whatever the path and the output") {
    repository.write({{"a,b.py", absl::StrReplaceAll(kWrong, {{">>> two()", ">>> print('::error::x')"}})}});
    const std::string out = docent({"review", "--format", "github"}).out;
    CHECK(out.starts_with("::error file=a%2Cb.py,line="));
    CHECK(std::ranges::count(out, '\n') == 1);
}

TEST_CASE_FIXTURE(Checkout, "--fix keeps line ends, the encoding and the mode") {
    const auto crlf = [](const std::string& text) {
        return "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}});
    };
    const auto latin = [](const std::string& text) {
        return "# coding: latin-1\n# Ren\xE9\n" + text.substr(0, text.size() - 1);
    };
    repository.write({{"a.py", crlf(kWrong)}, {"b.py", latin(kWrong)}});
    std::filesystem::permissions(repository.path() / "b.py", std::filesystem::perms::owner_all);
    const auto outcome = docent({"review", "--fix"});
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.contains("Findings fixed: 2."));
    CHECK(read_file(repository.path() / "a.py") == crlf(kRight));
    CHECK(read_file(repository.path() / "b.py") == latin(kRight));
    CHECK(std::filesystem::status(repository.path() / "b.py").permissions() ==
          std::filesystem::perms::owner_all);
}

TEST_CASE_FIXTURE(Checkout, "--fix leaves a file alone that differs from the reviewed commit") {
    repository.commit({{"a.py", kWrong}});
    repository.write({{"a.py", "# Edited since.\n" + kWrong}});
    const auto outcome = docent({"review", "--base", "HEAD~1", "--head", "HEAD", "--fix"});
    CHECK(outcome.exit_code == 2);
    CHECK(read_file(repository.path() / "a.py") == "# Edited since.\n" + kWrong);
}

TEST_CASE_FIXTURE(Checkout, "bad usage exits with 2 and names the cause") {
    repository.write({{"a.py", kRight}, {"bad.yml", "preset: default\nprset: strict\n"}});
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"review", "--base", "nowhere"}, "nowhere"}, {{"review", "--repo", "/absent"}, "/absent"},
        {{"review", "--config", "bad.yml"}, "prset"}, {{"review", "--python", "python0"}, "python0"},
        {{"review", "--format", "xml"}, "xml"},       {{"audit", "missing.py"}, "missing.py"}};
    for (const auto& [arguments, cause] : cases) {
        const auto outcome = docent(arguments);
        CHECK_MESSAGE(outcome.exit_code == 2, cause);
        CHECK_MESSAGE(outcome.err.contains(cause), outcome.err);
    }
}

TEST_CASE_FIXTURE(Checkout, "a checker that cannot run exits with 3") {
    repository.commit({{"a.py", "import not_installed_anywhere\n"}});
    repository.write({{"a.py", "import not_installed_anywhere\n" + kRight}});
    const auto outcome = docent({"review"});
    CHECK(outcome.exit_code == 3);
    CHECK(outcome.out.contains("not_installed_anywhere"));
}

TEST_CASE_FIXTURE(Checkout, "an audit blames whole files, and its board is one that docent reads back") {
    repository.commit(
        {{"pkg/a.py", kWrong}, {"pkg/done.py", "def f() -> None: ...\n"}, {"other.py", kWrong}});
    const json report = json::parse(docent({"audit", "--format", "json", "pkg"}).out);
    REQUIRE(report["findings"].size() == 1);
    CHECK(report["findings"][0]["path"] == "pkg/a.py");

    input = docent({"audit", "--format", "board"}).out;
    CHECK(input.contains("2 | `pkg/a.py` | 1 | 1 |  |  | easy / 简单 |"));
    const json tasks = json::parse(docent({"parse", "board"}).out)["tasks"];
    REQUIRE(tasks.size() == 2);
    CHECK(tasks[1]["paths"] == json::array({"pkg/a.py"}));
    CHECK(tasks[1]["status"] == "open");
}

TEST_CASE_FIXTURE(Checkout, "a board counts by its goal, and has no row for tests, benchmarks or scripts") {
    const std::string bare = "def f(x):\n    return x\n";
    repository.commit(
        {{"pkg/a.py",
          "from typing import Any\n\n\nclass C:\n    def __init__(self, on: Any = False) -> None:\n"
          "        \"\"\"\n        >>> c = C()\n        \"\"\"\n\n    def m(self) -> int:\n        return "
          "1\n"},
         {"pkg/tools/b.py", bare},
         {"pkg/tests/c.py", bare},
         {"bench/d.py", bare},
         {"scripts/e.py", bare},
         {"setup.py", bare}});
    const auto rows = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"audit", "--format", "board"});
        const std::string board = docent(arguments).out;
        return board.substr(board.find("| 🔵"));
    };
    CHECK(
        rows({}) ==
        "| 🔵1 | `pkg/a.py` | 1 | 0 |  |  | medium / 中等 |\n| 🔵2 | `pkg/tools/b.py` | 1 | 0 |  |  | hard / "
        "困难 |\n");
    CHECK(rows({"scripts"}).contains("scripts/e.py"));
    CHECK(rows({"--goal", "new-examples", "pkg/a.py"}) == "| 🔵1 | `pkg/a.py` | 1 | 0 |  |  |\n");
    CHECK(docent({"audit", "--goal", "new-examples", "pkg/a.py"})
              .out.contains("Left to do in `pkg/a.py` (1): `C.m`"));
}

TEST_CASE("progress appears once a run is long, and a short run prints nothing") {
    std::ostringstream quiet;
    cli::ProgressLine(quiet, true, std::chrono::hours(1)).show("step");
    CHECK(quiet.view().empty());

    struct Signalling : std::stringbuf {
        std::atomic_flag written;
        int sync() override {
            if (view().contains("step")) written.test_and_set();
            written.notify_all();
            return 0;
        }
    } buffer;
    std::ostream out(&buffer);
    {
        cli::ProgressLine line(out, false, std::chrono::milliseconds(1));
        line.show("step");
        buffer.written.wait(false);
    }
    CHECK(buffer.view() == "step\n");
}

}  // namespace
}  // namespace docent::testing
