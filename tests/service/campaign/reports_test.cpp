#include <doctest/doctest.h>

#include "service/campaign/markdown/sections.hpp"
#include "service/campaign/notation/report_name.hpp"
#include "service/campaign/reports/periods.hpp"
#include "tests/service/campaign/samples.hpp"

namespace docent::campaign {
namespace {

using namespace std::chrono_literals;
using samples::person;
using storage::PullStage;
using storage::ReportStatus;

storage::Period period(const char* dates) {
    const auto days = read_days(dates).value();
    return {
        .days = days, .deadline = deadline_of(days, "Asia/Shanghai"), .roster = {{.person = person("a")}}};
}

TEST_CASE("a report belongs to the period it overlaps most, and is late by the configured time zone") {
    std::vector periods{period("2024.08.24~2024.09.06"), period("2024.08.10~2024.08.23")};
    const Time midnight_in_shanghai = std::chrono::sys_days(2024y / 8 / 23) + 16h;
    storage::ReportPull report{.number = 5,
                               .author = person("a"),
                               .days = read_days("2024.8.12~2024.8.25"),
                               .opened_at = midnight_in_shanghai - 1s};
    match_reports(periods, {report});
    CHECK(periods[0].roster[0].status == ReportStatus::Missing);
    CHECK(periods[1].roster[0].status == ReportStatus::Submitted);
    CHECK_FALSE(periods[1].roster[0].late);

    report.opened_at = midnight_in_shanghai;
    report.days.reset();
    report.state = PullStage::Merged;
    match_reports(periods, {report});
    CHECK(periods[1].roster[0].status == ReportStatus::Merged);
    CHECK(periods[1].roster[0].late);

    report.state = PullStage::Closed;
    match_reports(periods, {report});
    CHECK(periods[1].roster[0].status == ReportStatus::Missing);
}

TEST_CASE("a roster is ticked, excused, shortened and lengthened in place, with its counts") {
    const auto body = samples::board("collection_starter");
    auto lines = read_roster(body);
    lines[3].ticked = true;
    lines[1].excused = true;
    lines.erase(lines.begin() + 5);
    lines.push_back({.login = "new-1"});
    lines.push_back({.login = "new-2"});
    const auto after = write_roster(body, lines);
    CHECK(read_roster(after) == lines);
    CHECK(samples::new_lines(body, after) ==
          std::vector<std::string>{"- 学员总人数：7人", "- 已提交周报学员: **4 人**",
                                   "- [ ] @user-b (请假 / excused)", "- [x] @user-d  ", "- [ ] @new-1",
                                   "- [ ] @new-2"});
}

TEST_CASE("a box ticked with a check mark is ticked") {
    CHECK(read_roster("- [√] @a\n- [✅] @b\n") == std::vector<RosterLine>{{"a", true}, {"b", true}});
}

TEST_CASE("a roster line as people type it reads like a clean one") {
    const RosterLine due{"a"};
    const RosterLine ticked{"a", true};
    const RosterLine excused{"a", false, true};
    for (const auto& [line, wanted] :
         std::vector<std::pair<std::string, RosterLine>>{{"- [ ] @a 未请假", due},
                                                         {"- [ ] @a（沒有請假）", due},
                                                         {"- [ ] @a (not excused)", due},
                                                         {"- [ ] @a isn't excused", due},
                                                         {"- [ ] @a unexcused", due},
                                                         {"- [ ] @a 已销假", due},
                                                         {"- [ ] 李四 li.si@example.com @a", due},
                                                         {"- [ ] 李四@example.com（组长） @a", due},
                                                         {"- [ ] (@mentor) @a", due},
                                                         {"- [　] @a", due},
                                                         {"　－　【】＠ａ", due},
                                                         {"1、[ ] @a", due},
                                                         {"- [✔️] @a", ticked},
                                                         {"- ［Ｘ］ @a", ticked},
                                                         {"[x] @a", ticked},
                                                         {"- [ ] @a 請假", excused},
                                                         {"- [ ] @a（因病请假）", excused},
                                                         {"- [ ] @a 上周未请假，本周请假", excused}}) {
        CAPTURE(line);
        CHECK(read_roster(line) == std::vector{wanted});
        CHECK(unread_roster_lines(line).empty());
        for (const auto& changed : {due, ticked, excused})
            CHECK(read_roster(write_roster(line, {changed})) == std::vector{changed});
    }
    CHECK(write_roster("- [ ] @a 未请假\n", {due}) == "- [ ] @a 未请假\n");
}

TEST_CASE("a roster line that leaves a doubt is named") {
    for (const auto& [line, kind] :
         std::vector<std::pair<std::string, std::string>>{{"- [ ] 张三（@b）", "login"},
                                                          {"- [ ] b@example.com", "login"},
                                                          {"- [ ] 张三 导师：@b", "login"},
                                                          {"- [ ] user-b", "login"},
                                                          {"- @b", "box"},
                                                          {"- [?] @b", "mark"},
                                                          {"- [x] @A", "repeated"},
                                                          {"- [ ] @b 上周请假", "excuse"},
                                                          {"- [ ] @b (excused last week)", "excuse"}}) {
        CAPTURE(line);
        const auto body = "- [ ] @a\n" + line;
        CHECK(unread_roster_lines(body) ==
              std::vector<checks::Message>{{"reports.unread." + kind, {{"line", line}}}});
        CHECK(std::ranges::none_of(read_roster(body), &RosterLine::excused));
    }
    CHECK(unread_roster_lines(samples::board("collection_starter") + "\n\n- [ ] Book a room\n- @mentor\n")
              .empty());
}

TEST_CASE("a report's heading may be numbered, underlined or bold") {
    for (const auto* text :
         {"本周工作\r\n----", "1. 本周工作：", "## （一）本周工作", "**二、本週工作**", "＃　本周工作",
          "II. 本周工作", "<h3>本周工作</h3>", "### 本周工作（8.10~8.23）"}) {
        CHECK_MESSAGE(has_heading(text, "本周工作"), std::string(text));
    }
    CHECK_FALSE(has_heading("本周工作很多\n```\n# 本周工作\n```", "本周工作"));
    CHECK(section_of("Types\n---\nDocs\n\nOther\n---\nx", "Types") == "Docs");
    CHECK(section_of("### Types\nDocs\n---\n### Other\nx", "Types") == "Docs\n---");
}

TEST_CASE("a mentor in brackets, a struck name and a quoted line are not on the roster") {
    const auto lines = read_roster(
        "- [X] @student (@mentor)\n* [ ] 张三（@mentor）\n- [ ] ~~@left~~\n> - [ ] @quoted\n- [ ] 李四 "
        "@li\n");
    CHECK(lines == std::vector<RosterLine>{{"student", true}, {"li"}});
}

}  // namespace
}  // namespace docent::campaign
