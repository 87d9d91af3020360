#include "service/campaign/board/counts.hpp"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "service/campaign/board/legend.hpp"
#include "service/campaign/board/task_tables.hpp"
#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "service/messages/markup.hpp"

namespace docent::campaign {
namespace {

using storage::WatchedFile;

std::optional<int> count_under(std::string_view header, const WatchedFile& file) {
    const auto says = [&](std::string_view english, std::string_view chinese) {
        return header.contains(english) || header.contains(chinese);
    };
    if (says("unannotated apis", "未标注 api 数量")) return file.unannotated;
    if (says("examples without prompts", "未转换示例数量")) return file.unconverted;
    if (says("apis without an example", "缺少示例的 api 数量")) return file.without_example;
    return says("failing examples", "失败示例数量") ? file.failing : std::nullopt;
}

bool has_counts(const TaskTable& table) {
    return std::ranges::any_of(table.headers, [](const std::string& header) {
        return count_under(header, {.failing = 0}).has_value();
    });
}

Column column_of_paths(const TaskTable& table) {
    if (table.rows.empty()) return std::nullopt;
    if (table.columns.path) return table.columns.path;
    const auto names_files = [](const TaskRow& task) { return !task.row.paths.empty(); };
    return std::ranges::any_of(table.rows, names_files) ? table.columns.title : std::nullopt;
}

/// "A-" and 12 for "A-12".
std::pair<std::string, int> split_id(std::string_view id) {
    const std::size_t digits = id.rfind('-') + 1;
    int number = 0;
    return {std::string(id.substr(0, digits)), absl::SimpleAtoi(id.substr(digits), &number) ? number : 0};
}

std::string new_row(const TaskTable& table, const std::string& id, const WatchedFile& file) {
    const std::string open(emoji_of(TaskStatus::Open));
    std::vector<std::string> cells;
    cells.reserve(table.headers.size());
    for (const std::string& header : table.headers)
        cells.push_back(
            count_under(header, file).transform([](int n) { return std::to_string(n); }).value_or(""));
    cells[*table.columns.id] = table.style.marks == Style::Marks::Emoji ? open + id : id;
    cells[*column_of_paths(table)] = messages::cell_code(file.path);
    if (table.columns.status) {
        const auto like = std::ranges::find(table.rows, TaskStatus::Open,
                                            [](const TaskRow& task) { return task.row.mark; });
        cells[*table.columns.status] =
            like == table.rows.end() ? open : std::string(trimmed(*like->cell(table.columns.status)));
    }
    return absl::StrCat("| ", absl::StrJoin(cells, " | "), " |");
}

}  // namespace

std::string write_counts(std::string_view body,
                         const std::function<std::optional<WatchedFile>(const Row&)>& count) {
    static const RE2 number(R"(\d*)");
    Splice written(body);
    for (const TaskTable& table : task_tables_in(body) | std::views::filter(has_counts)) {
        for (const TaskRow& task : table.rows) {
            const auto counts = task.row.struck ? std::nullopt : count(task.row);
            if (!counts) continue;
            for (const auto& [header, cell] : std::views::zip(table.headers, task.cells)) {
                const auto now = count_under(header, *counts);
                if (now && RE2::FullMatch(trimmed(cell), number))
                    written.replace(cell, refilled(cell, std::to_string(*now)));
            }
        }
    }
    return written.result();
}

std::optional<AddedRows> add_rows(std::string_view body, const std::vector<WatchedFile>& files,
                                  std::vector<std::string> used_ids) {
    const std::vector<TaskTable> tables = task_tables_in(body);
    const auto last =
        std::ranges::find_last_if(tables, [](const auto& each) { return column_of_paths(each).has_value(); });
    if (last.empty()) return std::nullopt;
    const TaskTable& table = last.front();
    for (const Row& row : read_board(body)) used_ids.push_back(row.id);
    auto [prefix, number] = split_id(table.rows.back().row.id);
    for (const auto& [other, taken] : used_ids | std::views::transform(split_id)) {
        if (other == prefix) number = std::max(number, taken);
    }
    const auto row_start = static_cast<std::size_t>(table.rows.back().cells.front().data() - body.data());
    const std::size_t row_end = std::min(body.find_first_of("\r\n", row_start), body.size());
    AddedRows added{.body = std::string(body.substr(0, row_end))};
    for (const WatchedFile& file : files) {
        added.ids.push_back(absl::StrCat(prefix, ++number));
        absl::StrAppend(&added.body, body.contains("\r\n") ? "\r\n" : "\n",
                        new_row(table, added.ids.back(), file));
    }
    added.body += body.substr(row_end);
    return added;
}

}  // namespace docent::campaign
