#include <algorithm>
#include <ranges>

#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "service/campaign/board/board.hpp"
#include "service/campaign/board/legend.hpp"
#include "service/campaign/board/task_tables.hpp"
#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

checks::Message about_row(const char* key, const std::vector<Cell>& cells) {
    return about_line(key, text_across(cells));
}

/// Not a blank row, the heading of a group, a sum, or one that is struck out.
bool is_meant_as_task(const TaskRow& task, const Columns& columns) {
    static const RE2 sum("^(?:total|all|合计|总计|小计)");
    static const RE2 number(R"(^\S*\d)");
    static const RE2 bold(R"(^[^\pL\pN]*(?:\*\*|<b>|<strong>))");
    const auto id = task.cell(columns.id).value_or("");
    const auto filled = std::ranges::count_if(task.cells, is_filled_in);
    if (filled == 0 || is_struck(id)) return false;
    const auto first = *std::ranges::find_if(task.cells, is_filled_in);
    if (RE2::PartialMatch(tidied_lower(text_of(first)), sum)) return false;
    if (filled > 1) return true;
    if (RE2::PartialMatch(first, bold)) return false;
    return RE2::PartialMatch(tidied(text_of(id)), number) || !paths_in(first).empty();
}

/// A catalogue key, or null if the row was read whole.
const char* flaw_of(const TaskRow& task, const TaskTable& table) {
    static const RE2 digit(R"(\pN)");
    const auto& columns = table.columns;
    const bool shifted = std::ranges::any_of(task.cells | std::views::drop(table.width), is_filled_in);
    if (shifted || (columns.claimants && !task.cell(columns.claimants)) ||
        (columns.pulls && !task.cell(columns.pulls)))
        return "campaign.unread.cells";
    if (names_no_login(task, columns)) return "campaign.unread.claimant";
    const auto pulls = standing_text_of(task.cell(columns.pulls).value_or(""));
    if (task.row.pulls.empty() && RE2::PartialMatch(pulls, digit)) return "campaign.unread.pull";
    const auto status = task.cell(columns.status).value_or("");
    return is_filled_in(status) && !status_by_cell(status) ? "campaign.unread.status" : nullptr;
}

}  // namespace

std::vector<checks::Message> unread_rows(std::string_view body) {
    std::vector<checks::Message> unread;
    for (const auto& table : task_tables_in(body)) {
        for (const auto& task : table.repeats)
            unread.push_back(about_row("campaign.unread.repeated", task.cells));
        for (const auto& task : table.without_id) {
            if (is_meant_as_task(task, table.columns))
                unread.push_back(about_row("campaign.unread.id", task.cells));
        }
        for (const auto& task : table.rows) {
            const auto* flaw = task.row.struck ? nullptr : flaw_of(task, table);
            if (flaw != nullptr && task.row.status != TaskStatus::Done)
                unread.push_back(about_row(flaw, task.cells));
        }
    }
    for (const auto& table : tables_in(body)) {
        if (lacks_only_ids(table))
            unread.push_back(about_line("campaign.unread.table", absl::StrJoin(table.headers, " | ")));
    }
    for (const auto& cells : stray_rows_in(body)) {
        if (cells.size() > 1 && id_in(cells.front()) && !is_struck(cells.front()))
            unread.push_back(about_row("campaign.unread.no-header", cells));
    }
    return unread;
}

}  // namespace docent::campaign
