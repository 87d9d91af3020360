#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/e2e/support/world.hpp"

namespace docent::testing {
namespace {

using nlohmann::json;

const std::string kCore = "def double(x):\n    return 2 * x\n";

/// Only a run shows that its example needs `double`.
const Files kFiles{{".github/docent.yml",
                    "welcome: {when: never}\ntyping: {checker: none}\n"
                    "campaigns: [{id: typing, markers: ['[Typing]'], issue: 1}]\n"},
                   {"pkg/__init__.py", ""},
                   {"pkg/core.py", kCore},
                   {"pkg/user.py",
                    "def four() -> int:\n    '''\n    >>> four()\n    4\n    '''\n"
                    "    return getattr(__import__('pkg.co' + 're').core, 'dou' + 'ble')(2)\n"},
                   {"pkg/old.py", "'''\n>>> 1\n2\n'''\n"},
                   {"tests/test_core.py", "def test_double():\n    pass\n"}};

constexpr std::string_view kBoard =
    "| ID | File | Unannotated APIs | Failing examples | Claimant | PR |\n"
    "| --- | --- | --- | --- | --- | --- |\n"
    "| 🔵1 | `pkg/core.py` | 9 | 0 |  |  |\n"
    "| 🔵2 | `pkg/user.py` | 0 | 0 |  |  |\n"
    "| 🔵7 | `pkg/gone.py` | 1 | 0 |  |  |\n\nThanks!\n";

struct Watched {
    explicit Watched(const std::string& seconds)
        : world(Variables{{"DOCENT_WATCH_SECONDS", seconds}}),
          repo(world.github.create_repository("example/watched", kFiles)) {
        repo.open_issue("maintainer", "Annotate the package", kBoard);
        world.settle();
    }

    json state() { return world.get_json("/api/v1/repos/example/watched/failures"); }

    json state_at(const std::string& commit) {
        wait_until("the audit of a commit", [&] { return state()["branch"]["commit"] == commit; });
        world.settle();
        return state();
    }

    std::string answer_to(std::string_view command) {
        const std::size_t before = repo.thread(1).said().size();
        repo.comment(1, "maintainer", command);
        wait_until("both replies", [&] { return repo.thread(1).said().size() == before + 2; });
        world.settle();
        return repo.thread(1).said().at(before).body + repo.thread(1).said().back().body;
    }

    World world;
    Repo repo;
};

TEST_CASE("pushes keep the failures, their first commits, the board's counts and the record up to date") {
    Watched watched("45");
    CHECK(watched.state()["branch"]["commit"].is_null());
    const std::string first = watched.repo.commit({{"README.md", "Hello\n"}});
    json state = watched.state_at(first);
    REQUIRE(state["total"] == 1);
    CHECK(state["failures"][0]["path"] == "pkg/old.py");
    CHECK(state["failures"][0]["after"].is_null());
    CHECK(watched.repo.thread(1).body == absl::StrReplaceAll(kBoard, {{"| 9 |", "| 1 |"}}));

    const Files broken{{"pkg/core.py", "def double(x: int) -> int:\n    return 3 * x\n"}};
    const int pull = watched.repo.open_pull("newcomer", "Triple", broken);
    watched.world.settle();
    CHECK(watched.repo.thread(pull).check().conclusion == "failure");

    const std::string second = watched.repo.commit(broken);
    state = watched.state_at(second);
    REQUIRE(state["total"] == 2);
    CHECK(state["failures"][0]["symbol"] == "pkg.user.four");
    CHECK(state["failures"][0]["since"] == second);
    CHECK(state["failures"][0]["after"] == first);
    CHECK(state["failures"][1]["since"] == first);
    CHECK(watched.world.log().contains("audited part of example/watched at " + second + ": 2 files"));
    CHECK(watched.repo.thread(1).body.contains("`pkg/core.py` | 0 | 0 |"));
    CHECK(watched.repo.thread(1).body.contains("`pkg/user.py` | 0 | 1 |"));

    CHECK(watched.state_at(watched.repo.commit({{"pkg/core.py", kCore}}))["total"] == 1);
}

TEST_CASE("a task of two files is not finished by a pull request that leaves one alone") {
    Watched watched("45");
    watched.repo.edit_body(1, "maintainer", absl::StrReplaceAll(kBoard, {{"`pkg/gone.py`", "`pkg/io/`"}}));
    const std::string bare = "def read(path):\n    pass\n";
    watched.state_at(watched.repo.commit({{"pkg/io/a.py", bare}, {"pkg/io/b.py", bare}}));
    const int pull = watched.repo.open_pull("newcomer", "[Typing] No.7",
                                            {{"pkg/io/a.py", "def read(path: str) -> None:\n    pass\n"}});
    watched.world.settle();
    watched.repo.merge(pull);
    watched.world.settle();
    CHECK_FALSE(watched.repo.thread(1).body.contains("✅7"));
    CHECK(watched.repo.thread(1).body.contains("@newcomer"));
}

TEST_CASE("with no event, polling finds the branch, and a mistake in docent.yml keeps what was known") {
    Watched watched("1");
    wait_until("the first audit", [&] { return watched.state()["total"] == 1; });
    watched.repo.commit({{".github/docent.yml", "exampels: {}\n"}});
    wait_until("the mistake", [&] { return !watched.state()["branch"]["trouble"].is_null(); });
    CHECK(watched.state()["branch"]["trouble"]["en"].get<std::string>().contains("exampels"));
    CHECK(watched.state()["total"] == 1);
}

TEST_CASE("/sync --audit adds a row for new work once, and uses no number again") {
    Watched watched("0");
    const std::string board = absl::StrReplaceAll(kBoard, {{"| 🔵7 | `pkg/gone.py` | 1 | 0 |  |  |\n", ""}});
    watched.repo.edit_body(1, "maintainer", board);
    watched.repo.commit({{"pkg/new.py", "def f(x):\n    pass\n"},
                         {"pkg/old.py", "'''\n>>> 1\n2\n'''\ndef g(x):\n    pass\n"}});
    CHECK(watched.answer_to("/sync --audit pkg/new.py").contains("I added `8`."));
    CHECK(watched.answer_to("/sync --audit").contains("I added `9`."));
    CHECK(watched.repo.thread(1).body ==
          absl::StrReplaceAll(
              board,
              {{"| 9 |", "| 1 |"},
               {"\n\nThanks",
                "\n| 🔵8 | `pkg/new.py` | 1 | 0 |  |  |\n| 🔵9 | `pkg/old.py` | 1 | 1 |  |  |\n\nThanks"}}));
    CHECK(watched.answer_to("/sync --audit").contains("I added no row"));
    watched.world.say(watched.repo, 1, "newcomer", "/claim 8");
    CHECK(watched.repo.thread(1).body.contains("@newcomer"));
    CHECK(watched.world.say(watched.repo, 1, "maintainer", "/sync --audti").contains("--audit"));
}

}  // namespace
}  // namespace docent::testing
