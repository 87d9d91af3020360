// Boards and people for the campaign tests.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include "service/campaign/tasks/merge.hpp"
#include "tests/support/locations.hpp"
#include "tests/support/temp_dir.hpp"

namespace docent::campaign::samples {

inline constexpr std::array kBoards{"autotable_lettered", "hackathon_badges", "manual_done_date",
                                    "manual_grouped_rules"};
inline const BoardPlace kPlace{.web_url = "https://github.com", .repository = "example/repo"};
inline const BoardHomes kHomes{.campaign = "example/repo", .board = "example/repo"};
inline constexpr Time kNow = std::chrono::sys_days(std::chrono::year(2025) / 3 / 7);

inline std::filesystem::path cases_dir() {
    return testing::source_dir() / "tests/service/campaign/cases";
}

inline std::string board(const std::string& name) {
    return testing::read_file(cases_dir() / "boards" / (name + ".md"));
}

inline Person person(const std::string& login) {
    return {.id = static_cast<storage::Id>(std::hash<std::string>()(absl::AsciiStrToLower(login)) >> 2U),
            .login = login};
}

inline void take_edit(Ledger& ledger, std::string_view before, std::string_view after) {
    People people;
    for (const auto& login : logins_to_know(read_board(before), read_board(after)))
        people[absl::AsciiStrToLower(login)] = person(login);
    take_in(ledger, read_board(before), read_board(after), people, kHomes);
}

inline Ledger adopted(std::string_view body) {
    Ledger ledger("typing", {});
    ledger.act_as({}, kNow);
    take_edit(ledger, "", body);
    return ledger;
}

inline std::string written(std::string_view body, const Ledger& ledger) {
    return write_rows(body, rows_of(ledger, kHomes), kPlace);
}

inline storage::CampaignPull pull(int number, const std::string& author, const std::string& task,
                                  storage::PullStage state) {
    return {.number = number,
            .campaign = "typing",
            .tasks = {task},
            .author = person(author),
            .state = state,
            .opened_at = kNow,
            .closed_at = storage::is_open(state) ? Time() : kNow};
}

/// The lines of `after` that `before` does not have.
inline std::vector<std::string> new_lines(std::string_view before, std::string_view after) {
    const std::vector<std::string> old = absl::StrSplit(before, '\n');
    std::vector<std::string> lines = absl::StrSplit(after, '\n');
    std::erase_if(lines, [&](const std::string& line) { return std::ranges::contains(old, line); });
    return lines;
}

}  // namespace docent::campaign::samples
