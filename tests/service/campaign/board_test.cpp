#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include "service/campaign/tasks/claims.hpp"
#include "service/campaign/tasks/pulls.hpp"
#include "tests/service/campaign/samples.hpp"

namespace docent::campaign {
namespace {

using namespace samples;
using storage::PullStage;

std::string changes_in(const std::string& body, const Ledger& ledger) {
    return fmt::format("{}", fmt::join(new_lines(body, write_totals(written(body, ledger), body)), "\n"));
}

std::string edited(Ledger& ledger, const std::string& body, std::string_view from, std::string_view to) {
    REQUIRE(body.contains(from));
    auto after = absl::StrReplaceAll(body, {{from, to}});
    take_edit(ledger, body, after);
    return after;
}

TEST_CASE("an emoji board gets emoji, qualified references and new totals") {
    const auto body = board("autotable_lettered");
    auto ledger = adopted(body);
    claim(ledger, {}, "B-1", person("newcomer"));
    link_pull(ledger, pull(7, "user-n", "A-5", PullStage::Merged));
    CHECK(changes_in(body, ledger) ==
          "| ✅A-5 | `pkg/stat.py` | 9 | ✅@user-n | example/repo#7 |\n"
          "| 🙋B-01 | `pkg/io/__init__.py` | 1 | 🙋@newcomer |  |\n"
          "| 7 | 0 | 1 | 1 | 2 | 1 | 28.57% |\n"
          "> 排名不分先后 @user-a(1) @user-n(1) ");
}

TEST_CASE("a badge board gets badges, links beside their owner, a winner and totals by group") {
    const auto body = board("hackathon_badges");
    auto ledger = adopted(body);
    link_pull(ledger, pull(7, "user-a", "2", PullStage::Merged));
    const auto changes = changes_in(body, ledger);
    INFO(changes);
    CHECK(changes.contains(
        R"(| @user-a <img src="https://img.shields.io/badge/状态-完成任务-9B59B6" /> )"
        R"([#7](https://github.com/example/repo/pull/7)<br>@user-ab <img src="https://img.shields.io/badge/状态-报名-2ECC71" /> <br> | @user-a |)"));
    CHECK(changes.ends_with(
        "|  框架  |  4  | 1 / 3 | 25.0% |  1  | 25.0% |\n> 排名不分先后 @user-a (1) @user-f (1) "));
}

TEST_CASE("a hand-kept board gets a tick dated like its others") {
    auto body = board("manual_done_date");
    auto ledger = adopted(body);
    link_pull(ledger, pull(7, "user-c", "185", PullStage::Merged));
    CHECK(changes_in(body, ledger) ==
          "🍻 **任务列表**（整体进度 4/6）\n"
          "> 已有合入： @user-a (2)  @user-b(1) @user-c (1)\n"
          "| 185 | 95 | `pkg/auto/convert.py`✅(2025/3/7) | @user-c | #7 |");

    body = board("manual_grouped_rules");
    ledger = adopted(body);
    rule(ledger, "4", TaskStatus::Done);
    rule(ledger, "1", TaskStatus::Open);
    CHECK(changes_in(body, ledger) ==
          "| 1    | AA001  | 2    |  |  |\n| 4    | BB018 ✅ (2025/03/07)                  | 51   | @user-c "
          "|       |");
}

TEST_CASE("giving a task up leaves the other claimants and their pull requests") {
    const auto body = board("hackathon_badges");
    auto ledger = adopted(body);
    release(ledger, "7", person("user-a"));
    release(ledger, "3", person("user-b"));
    const auto rows = read_board(written(body, ledger));
    CHECK(rows[2].status == TaskStatus::Open);
    CHECK(rows[2].pulls.empty());
    CHECK(rows[6].claimants == std::vector<Claimant>{{"user-f", TaskStatus::Done}});
    CHECK(rows[6].pulls.size() == 1);
}

TEST_CASE("columns are found by their headers, in English too, and tables in code are not read") {
    const std::string table =
        "Status | Assignee | PR | File | ID\r\n-|-|-|-|-\r\nDone | @a ~~@b~~ | #3 | a\\_b.py | 01\r\nOpen | "
        "| | `c/d.py` | 2\r\n";
    const auto rows =
        read_board("\xEF\xBB\xBF" + table + "\n```\n" + absl::StrReplaceAll(table, {{"01", "9"}}) + "```\n");
    REQUIRE(rows.size() == 2);
    CHECK(rows[0].id == "1");
    CHECK(rows[0].status == TaskStatus::Done);
    CHECK(rows[0].paths == std::vector<std::string>{"a_b.py"});
    CHECK(rows[0].claimants.size() == 1);
    auto ledger = adopted(table);
    rule(ledger, "2", TaskStatus::Done);
    CHECK(changes_in(table, ledger) == "Done | | | `c/d.py` | 2\r");
}

TEST_CASE("the table that an audit prints is a board") {
    const std::string body =
        "| ID / 序号 | File / 文件 | Unannotated APIs / 未标注 API 数量 | Claimant / 认领人 | PR / PR 链接 "
        "|\n"
        "| --- | --- | --- | --- | --- |\n| 🔵1 | `a.py` | 2 |  |  |\n";
    auto ledger = adopted(body);
    claim(ledger, {}, "1", person("user-n"));
    CHECK(ledger.find("1")->paths == std::vector<std::string>{"a.py"});
    CHECK(changes_in(body, ledger) == "| 🙋1 | `a.py` | 2 | 🙋@user-n |  |");
}

TEST_CASE("rows that a maintainer adds, strikes, deletes or corrects are taken in") {
    auto body = board("autotable_lettered");
    auto ledger = adopted(body);
    body = edited(ledger, body, "| 🔵A-5 | `pkg/stat.py` | 9 |  |  |",
                  "| ~~🔵A-5~~ | `pkg/stat.py` | 9 |  |  |\n| 🔵A-7 | `pkg/new.py` | 9 | @user-x |  |");
    body = edited(ledger, body, "`pkg/sort.py`", "`pkg/order.py`");
    body = edited(ledger, body, "| 🔵B-01 | `pkg/io/__init__.py` | 1 |  |  |\n", "");
    CHECK(ledger.find("A-5") == nullptr);
    CHECK(ledger.find("B-1") == nullptr);
    CHECK(ledger.find("A-7")->status() == TaskStatus::Claimed);
    CHECK(ledger.find("A-4")->paths == std::vector<std::string>{"pkg/order.py"});
    CHECK(ledger.changes().back().action == "removed");
}

TEST_CASE("an edit wins in the cells it changed, and loses no claim that the board did not show yet") {
    auto body = board("autotable_lettered");
    auto ledger = adopted(body);
    claim(ledger, {}, "A-5", person("user-n"));
    body = edited(ledger, body, "`pkg/stat.py`", "`pkg/stats.py`");
    body = edited(ledger, body, "| 3 | 🙋@user-d |", "| 3 |  |");
    body = edited(ledger, body, "| ✅A-1 |", "| 🔵A-1 |");
    body = edited(ledger, body, "| 🚧A-3 |", "| ✅A-3 |");
    CHECK(ledger.find("A-5")->claimants() == std::vector{person("user-n")});
    CHECK(ledger.find("A-4")->status() == TaskStatus::Open);
    CHECK(ledger.find("A-1")->status() == TaskStatus::Open);
    CHECK(ledger.find("A-3")->stage_of(person("user-c")) == TaskStatus::Done);
    CHECK(ledger.find("A-3")->stage_of(person("user-d")) == TaskStatus::Claimed);
}

TEST_CASE("correcting or removing a name costs its row neither its pull request nor its tick") {
    for (const auto* name : {"autotable_lettered", "manual_done_date"}) {
        for (const auto* correction : {"@user-z |", " |"}) {
            auto ledger = adopted(board(name));
            const auto body = edited(ledger, board(name), "@user-a |", correction);
            const auto row = read_board(written(body, ledger)).front();
            CHECK(row.status == TaskStatus::Done);
            CHECK(row.pulls.size() == 1);
            CHECK(row.claimant("user-a") == nullptr);
        }
    }
}

TEST_CASE("deferring a task leaves its claimant's badge") {
    const auto body = board("hackathon_badges");
    auto ledger = adopted(body);
    rule(ledger, "4", TaskStatus::Deferred);
    CHECK(written(body, ledger) == body);
}

TEST_CASE("counts and rates beside tasks, paths under any header and other ticks are understood") {
    const auto rows = read_board(
        "| 序号 | 文件数 | 目录 | 认领人 | PR | 完成率 |\n|-|-|-|-|-|-|\n| 1 | 3 | a/b | @a | #5 ✅ | 100% "
        "|\n\n"
        "| 序号 | 单测 | 认领人 |\n|-|-|-|\n| 2 | c/d.py :white_check_mark: | @a |\n| 3 | paddle.nn.pad | "
        "|\n\n"
        "| 序号 | 任务认领 | 完成率 |\n|-|-|-|\n| 4 | 3 | 50% |\n");
    REQUIRE(rows.size() == 3);
    CHECK(rows[0].paths == std::vector<std::string>{"a/b"});
    CHECK(rows[0].status == TaskStatus::Done);
    CHECK(rows[1].paths == std::vector<std::string>{"c/d.py"});
    CHECK(rows[1].status == TaskStatus::Done);
    CHECK(rows[2].paths.empty());
}

constexpr std::string_view kCleanBoard =
    "| 序号 | 文件 | 认领人 | PR |\n|-|-|-|-|\n| 1 | a/b.py ✅(2024/1/2) | @ab | #12 |\n| 2 | a/c.py | | |\n"
    "| 3 | ~~a/d.py~~ | | |\n| 4 | a/e.py | ~~@cd~~ @ef | |\n";

TEST_CASE("a board as people type it reads like a clean one, and can be written") {
    for (const auto& slips : std::vector<std::vector<std::pair<std::string_view, std::string_view>>>{
             {{"✅", "✔️"}},
             {{"✅", "✓"}},
             {{"✅", "☑"}},
             {{"✅", "√"}},
             {{"✅", ":heavy_check_mark:"}},
             {{"序号", "編號"}, {"文件", "檔案"}, {"认领人", "認領人"}},
             {{"|", "｜"}},
             {{"| 2 |", "｜ 2 ｜"}},
             {{" ", "　"}},
             {{"\n|", "\n　|"}},
             {{"@ab", "＠ａｂ"}, {"#12", "＃１２"}, {"| 2", "| ２"}, {"(", "（"}, {")", "）"}},
             {{"\n", "\n\n"}},
             {{"\n| 2", "\n<!-- later -->\n| 2"}},
             {{"~~", "~"}},
             {{"~~@cd~~", "<del>@cd</del>"}, {"~~a/d.py~~", "<s>a/d.py</s>"}},
             {{"a/b.py", "~~a/b.py~~"}},
             {{"c.py | |", "c.py | 待认领 |"}}}) {
        const auto body = absl::StrReplaceAll(kCleanBoard, slips);
        CAPTURE(body);
        CHECK(read_board(body) == read_board(kCleanBoard));
        CHECK(unread_rows(body).empty());
        auto ledger = adopted(body);
        CHECK(written(body, ledger) == body);
        link_pull(ledger, pull(7, "user-n", "2", PullStage::Merged));
        const auto row = read_board(written(body, ledger)).at(1);
        CHECK(row.status == TaskStatus::Done);
        CHECK(row.claimant("user-n") != nullptr);
    }
}

TEST_CASE("a row that is not read whole is named, and no row of the sample boards is") {
    for (const auto& [rows, kind] : std::vector<std::pair<std::string, std::string>>{
             {"| 02 | x.py | | |", "repeated"},
             {"| 5a | x.py | | |", "id"},
             {"| | x.py | | |", "id"},
             {"| 5 | x.py |", "cells"},
             {"| 5 | int | None | @a | #3 |", "cells"},
             {"| 5 | x.py | 张三 | |", "claimant"},
             {"| 5 | x.py | @a | 123 |", "pull"},
             {"More:\n| 5 | x.py | | |", "no-header"},
             {"\n| ID | Status | PR |\n|-|-|-|\n| 5 | stuck | |", "status"},
             {"\n| File | Claimant | PR |\n|-|-|-|\n| x.py | | |", "table"}}) {
        CAPTURE(rows);
        const auto unread = unread_rows(std::string(kCleanBoard) + rows);
        REQUIRE(unread.size() == 1);
        CHECK(unread.front().key == "campaign.unread." + kind);
    }
    for (const auto* name : kBoards) CHECK(unread_rows(board(name)).empty());
}

TEST_CASE("a pull request that the board names decides its task once GitHub has spoken for it") {
    for (const auto* name : {"autotable_lettered", "manual_done_date"}) {
        auto ledger = adopted(board(name));
        const bool lettered = ledger.find("A-2") != nullptr;
        auto closed = pull(lettered ? 102 : 204, lettered ? "user-b" : "user-c", "", PullStage::Closed);
        link_pull(ledger, closed);
        CHECK(ledger.find(lettered ? "A-2" : "184")->status() == TaskStatus::Claimed);
    }
}

}  // namespace
}  // namespace docent::campaign
