#include <absl/strings/str_join.h>
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/notation/sign_ups.hpp"
#include "service/campaign/notation/title.hpp"
#include "service/campaign/notation/wishes.hpp"
#include "service/cli/parse/readings.hpp"
#include "service/config/repository.hpp"
#include "tests/service/campaign/samples.hpp"
#include "tests/support/results.hpp"

namespace docent::campaign {
namespace {

using nlohmann::json;
using Cases = std::vector<std::pair<std::string, std::string>>;

const std::vector<config::Campaign>& campaigns() {
    static const auto config =
        testing::must(config::load_repository_config(samples::cases_dir() / "docent.yml", {}));
    return config.campaigns;
}

/// Whether `got` has all that `wanted` has.
bool agrees(const json& got, const json& wanted) {
    return std::ranges::all_of(json::diff(got, wanted), [&](const json& step) {
        return step["op"] == "remove" &&
               got.at(json::json_pointer(step["path"]).parent_pointer()).is_object();
    });
}

void check_file(const char* name, const std::function<json(const std::string&)>& read) {
    for (const auto line :
         absl::StrSplit(testing::read_file(samples::cases_dir() / name), '\n', absl::SkipEmpty())) {
        const auto sample = json::parse(line);
        const auto got = read(sample["text"]);
        CHECK_MESSAGE(agrees(got, sample["expect"]), line, " gave ", got.dump());
    }
}

void check_cases(const Cases& cases, const std::function<std::string(const std::string&)>& read) {
    for (const auto& sample : cases) {
        INFO(sample.first);
        CHECK(read(sample.first) == sample.second);
    }
}

std::string tasks_in(const std::string& title) {
    const auto read = read_title(title, campaigns());
    return absl::StrJoin(read.tasks.ids, " ") + (read.partial ? " part" : "");
}

/// "+1 -2" claims 1 and gives up 2; "?" is a malformed sign-up.
std::string sign_ups_in(const std::string& comment) {
    std::vector<std::string> words;
    for (const auto& sign_up : read_sign_ups(comment)) {
        for (const auto& id : sign_up.named.list.ids)
            words.push_back((sign_up.kind == SignUp::Kind::Claim ? "+" : "-") + id);
        if (sign_up.named.list.ids.empty() || sign_up.named.list.refused) words.emplace_back("?");
    }
    return absl::StrJoin(words, " ");
}

std::string report_in(const std::string& name) {
    const auto read = read_report_name(name);
    if (!read.days) return read.is_report ? "undated" : "no";
    return storage::iso_day(read.days->first) + " " + storage::iso_day(read.days->last);
}

TEST_CASE("the collected titles, comments, report names and boards are read as labelled") {
    check_file("title.jsonl", [](const std::string& text) { return cli::title_reading(text, campaigns()); });
    check_file("comment.jsonl", cli::comment_reading);
    check_file("report.jsonl", cli::report_reading);
    for (const auto& file : std::filesystem::directory_iterator(samples::cases_dir() / "boards")) {
        if (file.path().extension() != ".json") continue;
        const json got = cli::board_reading(samples::board(file.path().stem()));
        CHECK_MESSAGE(agrees(got, json::parse(testing::read_file(file.path()))), got.dump());
    }
}

TEST_CASE("a title's list may use any separator and any form of range") {
    check_cases({{"【Hackathon 5th No.1~No.3】", "1 2 3"},
                 {"[Typing][B17] Annotate", "B-17"},
                 {"[Hackathon No.6 and No.7] two kernels", "6 7"},
                 {"[Docathon] No.1 No.2 No.4", "1 2 4"},
                 {"[Docathon] No.1No.2", "1 2"},
                 {"[Docathon] No.4-5,7 docs", "4 5 7"},
                 {"[Docathon] No.4-5 docs", "4 5"},
                 {"【PIR API adaptor No.12 14 19】", "12 14 19"},
                 {"【Hackathon 4th No.5-No.6】", "5 6"},
                 {"[Typing][A-007][b-01/02]", "A-7 B-1 B-2"},
                 {"[Typing][A-1~A-3, B-[1,3-4]]", "A-1 A-2 A-3 B-1 B-3 B-4"},
                 {"[Typing] [ A-1 & A-2, ] x", "A-1 A-2"},
                 {"[xdoctest] tasks 3–4", "3 4"},
                 {"[Typing][B-93 BUAA][BUAA B-94,B-95][C_1]", "B-93 B-94 B-95 C-1"},
                 {"【Hackathon No.】100 add a kernel", "100"},
                 {"【Hackathon 5th NO。12】", "12"},
                 {"\xEF\xBB\xBF【Hackathon　Ｎｏ．１２】\r\n", "12"}},
                tasks_in);
}

TEST_CASE("numbers in prose, versions, lint codes and references are no tasks") {
    check_cases({{"[CodeStyle][F401] drop imports", ""},
                 {"[CodeStyle][Ruff][E731,E741][v2]", ""},
                 {"[CodeStyle][3.12][PEP8] use it", ""},
                 {"[Typing][#123] there are no 3 ways", ""},
                 {"[Typing] fix `dims[0]` and shape[1] for multi-task 2", ""},
                 {"[Hackathon No.5] support shape [2, 3]", "5"},
                 {"[0-size Tensor No.12] 0-size for 3 ops", "12"},
                 {"0-size Tensor No.12 0-size support", "12"},
                 {"[xdoctest] No.12, 3 files", "12"},
                 {"[Docathon] No.3 L2 loss", "3"},
                 {"Hackathon No.61 16 bit support", "61"},
                 {"[Typing][Python 3][0-D Tensor][UTF-8 fix]", ""},
                 {"[Typing][A-9-A-3]", ""},
                 {"[Typing][A-1~B-3]", ""}},
                tasks_in);
}

TEST_CASE("-part marks a title as partial, and a revert names no task") {
    check_cases({{"[Typing][A-1] first half -Part1", "A-1 part"},
                 {"[Typing][A-1] 补全注解 - part 2", "A-1 part"},
                 {"[Hackathon No.24-part] x", "24 part"},
                 {"[Typing][A-1] multi-part upload for third-party -partition", "A-1"},
                 {"Revert \"[Typing][A-1] Annotate\"", ""},
                 {"[Typing][A-1] revert.py", "A-1"},
                 {"[Typing][A-1] 回滚函数的类型标注", "A-1"},
                 {"[Typing][A-1] 回滚 #12", ""},
                 {"[Typing][A-1] Revert the cache", ""}},
                tasks_in);
}

TEST_CASE("sign-ups are told from talk about signing up") {
    check_cases({{"C-20 放弃", "-C-20"},
                 {"3、4，放弃认领", "-3 -4"},
                 {"取消认领 5", "-5"},
                 {"认领 5 位置编码", "+5"},
                 {"**【报名】**：A-[5-6]", "+A-5 +A-6"},
                 {"【报名】：\n12", "+12"},
                 {"认领任务 7 和 9", "+7 +9"},
                 {"【状态】：报名\n【序号】：8", "+8"},
                 {"【序号】：8\n【状态】：提交", ""},
                 {"【报名】：~~1~~、2", "-1 +2"},
                 {"~~【报名】：1、2~~", "-1 -2"},
                 {"/claim typing:a1, typing:a2\n/docent unclaim 3", "+A-1 +A-2 -3"},
                 {"【报名】：~1~、~2~、3~4", "-1 -2 +3 +4"},
                 {"【报名】：1~2、4~5", "+1 +2 +4 +5"},
                 {"【报名】：7（sin）、8（cos）", "+7 +8"},
                 {"【報名】；【12】【13】", "+12 +13"},
                 {"认领一下 3\n【取消】：4", "+3 -4"},
                 {"【队名】：小队 【任务序号】：18 【状态】：报名", "+18"},
                 {"队名：小队\n序号：18\n状态：报名", "+18"},
                 {"格式是【序号】：18 【状态】：报名", ""},
                 {"报名 2024 年的活动", ""},
                 {"【报名】：第一题", "?"},
                 {"认领 1-99999", "?"},
                 {"报名 3 天后截止", ""},
                 {"12 放弃了吗？", ""},
                 {"/take 3\n/claim #27, #29-#30\n/claim#4", "+3 +27 +29 +30 +4"},
                 {"【报名】：12 #345", "+12"},
                 {"/claims 1\n```\n认领 1\n```\n<!-- 认领 2 -->", ""}},
                sign_ups_in);
}

TEST_CASE("a plain request for a task is told from other talk") {
    check_cases({{"can I take 27?", "27"},
                 {"Hello, I’d like to work on A-3 and A-4.", "A-3 A-4"},
                 {"Please assign #5 to me", "5"},
                 {"Is task 8 still available?", "8"},
                 {"Could I pick up one of these tasks?", ""},
                 {"我想认领 12", "12"},
                 {"请问 12 还能报名吗？", "12"},
                 {"I'll take a look", "no"},
                 {"Can I have 3 more days?", "no"},
                 {"I will assign 5 to someone", "no"},
                 {"12 is merged", "no"},
                 {"> can I take 27?", "no"}},
                [](const std::string& text) {
                    const auto wish = read_wish(text);
                    return wish ? absl::StrJoin(wish->ids, " ") : "no";
                });
}

TEST_CASE("the title that a newcomer is given names their task, whatever the marker") {
    for (const auto& campaign : campaigns()) {
        const auto title = title_for(campaign, {"12"}) + " pkg/a.py";
        CAPTURE(title);
        CHECK(read_title(title, campaigns()).campaign == &campaign);
        CHECK(tasks_in(title) == "12");
    }
}

TEST_CASE("a report's dates are read in any shape, and never guessed") {
    const std::string august = "2024-08-10 2024-08-23";
    check_cases({{"[WeeklyReport] a 20240810-20240823", august},
                 {"[WeeklyReport] a 2024/08/10~2024/8/23", august},
                 {"【周报】张三 2024年8月10日至8月23日", august},
                 {"[WeeklyReport] user2020 2024.08.10 -- 08.23", august},
                 {"Create [WeeklyReport]a 24.8.10 ~ 24.8.23.md", august},
                 {"Reports/season 3/user2024/2024.08.10~2024.08.23.md", august},
                 {"[eeklyReport] a 2024。08。010~2024。08。23", august},
                 {"[WeeklyReport] a 2024.08.10.md~2024.08.23.md", august},
                 {"Reports/a/[WeeklyReport]2024.08.10~2024.08.23/index.md", august},
                 {"Reports/a/2024.08.10~2024.08.23.png", "no"},
                 {"[WeeklyReport] a 2023.12.25~1.7", "2023-12-25 2024-01-07"},
                 {"[WeeklyReport] a 2024.08.23~2024.08.10", "undated"},
                 {"[WeeklyReport] a 2024.02.10~2024.02.31", "undated"},
                 {"someone add weeklyreport", "undated"},
                 {"Add weekly report for someone", "undated"},
                 {"Reports/README.md", "no"},
                 {"[WeeklyReport] dev19990101 2024.08.10~2024.08.23", august},
                 {"[WeeklyReport] dev-20240801 20240810-20240823", august},
                 {"[WeeklyReport] 20050607_2024.08.10~08.23", august},
                 {"[WeeklyReport] a 2024.08.10~2023.08.23", august},
                 {"[WeeklyReport] a 2024.08.10~2025.08.23", august},
                 {"[WeeklyReport] a 2024.08.10~20244.08.23", august},
                 {"[WeeklyReport] a 2024.12.30~2024.1.12", "2024-12-30 2025-01-12"},
                 {"[WeeklyReport] a 2024.8.102024.8.23", august},
                 {"[WeeklyReport] a 2024/08/102024/08/23", august},
                 {"[WeeklyReport] a 2024081020240823", august},
                 {"【週報】a 2024.08.10~2024.08.23", august},
                 {"Revert \"[WeeklyReport] a 2024.08.10~2024.08.23\"", "no"},
                 {"[WeeklyReport] revert-it 2024.08.10~2024.08.23", august},
                 {"[Meetup Record] 2024.08.10~2024.08.23", "no"},
                 {"Update the weekly report template", "no"}},
                report_in);
}

TEST_CASE("a mistake in a campaign's settings is named") {
    const auto mistake = [](const char* text) {
        return testing::failure_key(config::read_repository_config(text, {}));
    };
    CHECK(mistake("campaigns: [{id: a b, markers: [x], issue: 1}]") == "config.campaign-id");
    CHECK(mistake("campaigns: [{id: a, markers: [], issue: 1}]") == "config.campaign-markers");
    CHECK(mistake("campaigns: [{id: a, markers: [x], issue: zero}]") == "config.campaign-issue");
    CHECK(mistake("campaigns: [{id: a, markers: [x], issue: 1}, {id: A, markers: [y], issue: 2}]") ==
          "config.campaign-twice");
    CHECK(mistake("campaigns: [{id: a, markers: [x], issue: 1}, {id: b, markers: [y], issue: 1}]") ==
          "config.campaign-shares-issue");
    CHECK(mistake("reports: {timezone: Mars/Olympus}") == "config.timezone");
    CHECK(mistake("reports: {timezone: Asia/Shanghai}\ncampaigns: [{id: a, markers: x, issue: o/r#3}]")
              .empty());
}

}  // namespace
}  // namespace docent::campaign
