#include <doctest/doctest.h>
#include <fmt/chrono.h>

#include "tests/e2e/campaign/project.hpp"

namespace docent::testing {
namespace {

/// Issue 2 collects reports for a period that is long past.
struct Camp : Project {
    Camp() : Project("", "reports: {timezone: Asia/Shanghai, headings: [Done, Next]}") {
        for (const auto* login : {"user-a", "user-b", "user-c"}) world.github.add_user(login);
        open_board();
        repo.open_issue("maintainer", "[WeeklyReports] 2024.08.10~2024.08.23 周报收集",
                        "- [ ] @user-a\n- [] @user-b (@mentor)\n- [ ] @user-c\n");
        world.settle();
    }

    /// Of the newest period.
    std::string roster() {
        const auto period = api("reports")["periods"][0];
        std::vector<std::string> entries;
        for (const auto& entry : period["roster"]) {
            entries.push_back(fmt::format("{}:{}{}", entry.value("user", ""), entry.value("status", ""),
                                          entry["late"] == true ? ":late" : ""));
        }
        return absl::StrJoin(entries, " ");
    }
};

TEST_CASE_FIXTURE(Camp, "a report is matched by its author and its file's dates, and ticks the roster") {
    const std::string path = "Reports/b/[WeeklyReport]2024.8.12~2024.8.25.md";
    const int pull = open_pull("user-b", "add my file", {{path, "### Done\nA lot.\n"}});
    CHECK(roster() == "user-a:missing user-b:submitted:late user-c:missing");
    CHECK(body(2) == "- [ ] @user-a\n- [x] @user-b (@mentor)\n- [ ] @user-c\n");
    REQUIRE(repo.thread(pull).said().size() == 1);
    CHECK(repo.thread(pull).said().front().body.contains("`Next`"));

    repo.push(pull, {{path, std::string("#\0 \0D\0o\0n\0e\0", 12)}});
    world.settle();
    CHECK(repo.thread(pull).said().at(0).body.contains("not UTF-8"));
    repo.push(pull, {{path, "Done\n====\nA lot.\n\n2. Next\nMore.\n"}});
    world.settle();
    CHECK(repo.thread(pull).said().empty());
    repo.close(pull);
    CHECK(roster() == "user-a:missing user-b:missing user-c:missing");
    CHECK_FALSE(body(2).contains("[x]"));
}

TEST_CASE_FIXTURE(Camp,
                  "maintainers keep the roster by hand or by command, and only the missing are reminded") {
    edit("maintainer", "[ ] @user-a", "[x] @user-a", 2);
    world.github.add_user("user-d");
    say("maintainer", "/report excuse @user-b\n/report remove @user-c\n/report add @user-d", 2);
    CHECK(roster() == "user-a:submitted user-b:excused user-d:missing");
    CHECK(body(2) == "- [x] @user-a\n- [] @user-b (@mentor) (请假 / excused)\n- [ ] @user-d\n");
    const auto reminder = say("maintainer", "/report remind", 2);
    CHECK(reminder.starts_with("@user-d: "));

    repo.open_issue("user-x", "[WeeklyReports] 2024.08.24~2024.09.06", "- [ ] @user-x");
    CHECK(api("reports")["periods"].size() == 1);
}

TEST_CASE_FIXTURE(Camp,
                  "/report open makes one issue with the last roster, even if GitHub errs after saving it") {
    world.github.fail({.method = "POST", .path = "/issues$", .after_saving = true});
    say("maintainer", "/report open 2024.08.24~2024.09.06", 2);
    CHECK(roster() == "user-a:missing user-b:missing user-c:missing");
    CHECK(api("reports")["periods"][0]["issue"] == 3);
    CHECK(body(3).contains("- [ ] @user-a\n- [ ] @user-b\n- [ ] @user-c\n"));
    CHECK(repo.open_issue("maintainer", "[WeeklyReports] 2024.09.07~2024.09.20", "Please report.") == 4);
    world.settle();
    CHECK(body(4) == "Please report.\n\n- [ ] @user-a\n- [ ] @user-b\n- [ ] @user-c\n");
}

TEST_CASE_FIXTURE(Camp, "/report status drafts a person's work, and draws on no other private repository") {
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    const std::chrono::days week(7);
    say("maintainer", fmt::format("/report open {:%Y.%m.%d}~{:%Y.%m.%d}", today - week, today + week), 2);
    auto hidden = world.github.create_repository("example/hidden", {{"a.txt", "a\n"}}, true);
    hidden.open_pull("drafter", "Secret plans", {{"b.txt", "b\n"}});
    open_pull("drafter", "[Typing][A-1] Annotate a");
    const auto draft = say("drafter", "/report status", 3);
    CHECK(draft.contains("Annotate a"));
    CHECK(draft.contains("typing:A-1"));
    CHECK_FALSE(draft.contains("Secret"));
}

}  // namespace
}  // namespace docent::testing
