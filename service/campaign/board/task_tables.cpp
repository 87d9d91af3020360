#include "service/campaign/board/task_tables.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include <absl/strings/match.h>
#include <re2/re2.h>

#include "service/campaign/board/legend.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

/// Hands out each column once, to the first role that asks for it.
class Headers {
public:
    explicit Headers(const std::vector<std::string>& headers) {
        static const RE2 amount(R"(数量|个数|行数|文件数|存量|难度|count|number of|lines|difficulty)");
        for (const auto& header : headers) {
            auto text = text_of(header);
            free_.push_back(RE2::PartialMatch(text, amount) ? std::nullopt : std::optional(std::move(text)));
        }
    }

    Column take(const RE2& pattern) {
        for (std::size_t index = 0; index < free_.size(); ++index) {
            if (!free_[index] || !RE2::PartialMatch(*free_[index], pattern)) continue;
            free_[index].reset();
            return index;
        }
        return std::nullopt;
    }

private:
    std::vector<std::optional<std::string>> free_;
};

Columns columns_of(const Table& table) {
    static const RE2 id(R"(序号|编号|题号|(?:任务|分组|task) ?(?:id|no|#)|^(?:id|no\.?|#|index)$)");
    static const RE2 id_by_default("^(?:任务|task)$");
    static const RE2 winners("完成(?:队伍|人|者)");
    static const RE2 claimants("认领|队伍|报名|claim|assignee|github ?id");
    static const RE2 claimants_by_default(R"(负责人|贡献者|开发者|作者|owner|contributor|author|\bwho\b)");
    static const RE2 pulls(R"(\bprs?\b|pull request)");
    static const RE2 status("状态|进[度展]|status|state");
    static const RE2 path("文件|档案|路径|目录|file|path|folder|module");
    static const RE2 title("标题|任务|名称|描述|内容|title|task|name|description");
    static const RE2 any("");
    Headers headers(table.headers);
    Columns columns;
    columns.id = headers.take(id).or_else([&] { return headers.take(id_by_default); });
    columns.winners = headers.take(winners);
    columns.claimants = headers.take(claimants).or_else([&] { return headers.take(claimants_by_default); });
    if (!columns.claimants) std::swap(columns.claimants, columns.winners);
    columns.pulls = headers.take(pulls);
    columns.status = headers.take(status);
    columns.path = headers.take(path);
    columns.title =
        headers.take(title).or_else([&] { return columns.path ? columns.path : headers.take(any); });
    return columns;
}

bool holds_tasks(const Table& table, const Columns& columns) {
    static const RE2 rate(R"(完成率|提交率|\brate\b)");
    // A statistics table has rates, and may also have numbered rows and a count of claims.
    const bool has_rate = std::ranges::any_of(
        table.headers, [](const auto& header) { return RE2::PartialMatch(header, rate); });
    return columns.id && (columns.pulls || (columns.claimants && !has_rate));
}

Style::Marks marks_of(const TaskTable& table, Style::Names names) {
    if (table.columns.status) return Style::Marks::StatusCell;
    const auto id_cells = table.rows | std::views::transform([&](const TaskRow& row) {
                              return trimmed(*row.cell(table.columns.id));
                          });
    // A tick alone may be a hand-kept board's, unless it leads every id.
    if (std::ranges::any_of(
            id_cells,
            [](Cell cell) { return status_by_emoji(cell).value_or(TaskStatus::Done) != TaskStatus::Done; }) ||
        std::ranges::all_of(id_cells, [](Cell cell) { return cell.starts_with(kTick); })) {
        return Style::Marks::Emoji;
    }
    return names == Style::Names::Badge ? Style::Marks::None : Style::Marks::Tick;
}

/// Whether it has claimants, and none of them has an emoji.
bool has_plain_names(const TaskTable& table) {
    bool any = false;
    for (const auto& row : table.rows) {
        const auto cell = row.cell(table.columns.claimants).value_or("");
        if (status_by_emoji(cell)) return false;
        any = any || cell.contains('@');
    }
    return any;
}

void learn_tick(const TaskTable& table, Style& style) {
    style.tick_column = table.columns.path ? table.columns.path : table.columns.id;
    for (const auto& row : table.rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            const auto tick = tick_in(row.cells[column]);
            if (!tick || column == table.columns.claimants || column == table.columns.pulls) continue;
            style.tick_column = column;
            style.sample_tick = tick;
            return;
        }
    }
}

Style style_of(const TaskTable& table, const std::vector<std::string>& headers) {
    const auto& columns = table.columns;
    Style style;
    std::map<PullPiece::Form, int> forms;
    bool badges = columns.claimants && !columns.pulls && headers[*columns.claimants].contains("状态");
    for (const auto& row : table.rows) {
        badges = badges || row.cell(columns.claimants).value_or("").contains("img.shields.io");
        for (const auto& piece : pulls_in(row.cell(columns.pulls).value_or(""))) ++forms[piece.form];
    }
    if (badges) style.names = Style::Names::Badge;
    style.marks = marks_of(table, style.names);
    if (style.marks == Style::Marks::Emoji && !badges && !has_plain_names(table))
        style.names = Style::Names::Emoji;
    if (style.marks == Style::Marks::Emoji) style.pulls = PullPiece::Form::Qualified;
    if (badges) style.pulls = PullPiece::Form::Link;
    if (!forms.empty())
        style.pulls = std::ranges::max_element(forms, {}, [](const auto& use) { return use.second; })->first;
    if (style.marks == Style::Marks::Tick) learn_tick(table, style);
    return style;
}

void add_claimant(Row& row, const Claimant& claimant) {
    const auto same = std::ranges::find_if(row.claimants, [&](const Claimant& other) {
        return absl::EqualsIgnoreCase(other.login, claimant.login);
    });
    if (same == row.claimants.end()) {
        row.claimants.push_back(claimant);
    } else {
        same->stage = std::max(same->stage, claimant.stage);
    }
}

void add_pull(Row& row, RowPull pull) {
    const bool known = std::ranges::any_of(row.pulls, [&](const RowPull& other) {
        return other.number == pull.number && other.repository == pull.repository;
    });
    if (!known) row.pulls.push_back(std::move(pull));
}

void read_people_and_pulls(TaskRow& task, const Columns& columns) {
    const auto cell = task.cell(columns.claimants).value_or("");
    const auto pieces = claimants_in(cell);
    for (const auto& piece : pieces) add_claimant(task.row, piece.claimant);
    for (const auto& piece : claimants_in(task.cell(columns.winners).value_or(""))) {
        add_claimant(task.row, {.login = piece.claimant.login, .stage = TaskStatus::Done});
    }
    for (auto found : pulls_in(columns.pulls ? task.cell(columns.pulls).value_or("") : cell)) {
        for (const auto& piece : pieces) {
            const bool is_theirs = columns.pulls ? pieces.size() == 1 : piece.text.data() < found.text.data();
            if (is_theirs) found.pull.owner = piece.claimant.login;
        }
        add_pull(task.row, std::move(found.pull));
    }
}

void read_mark(TaskRow& task, const TaskTable& table) {
    if (table.style.marks == Style::Marks::Emoji)
        task.row.mark = status_by_emoji(*task.cell(table.columns.id));
    if (table.style.marks == Style::Marks::StatusCell) {
        task.row.mark = status_by_cell(task.cell(table.columns.status).value_or(""));
    }
    if (table.style.marks != Style::Marks::Tick) return;
    for (const auto cell : task.cells) {
        if (const auto tick = tick_in(cell)) {
            task.row.mark = TaskStatus::Done;
            task.row.done_on = std::max(task.row.done_on, tick->day);
        }
    }
}

TaskStatus status_of(const TaskRow& task, const TaskTable& table) {
    const auto& row = task.row;
    auto status = row.mark.value_or(TaskStatus::Open);
    for (const auto& claimant : row.claimants) status = std::max(status, claimant.stage);
    if (!row.mark && !row.pulls.empty() && table.style.names != Style::Names::Badge) {
        status = std::max(status, TaskStatus::InReview);
    }
    if (!row.mark && names_no_login(task, table.columns)) status = std::max(status, TaskStatus::Claimed);
    // Early hackathons list teams, which have no login: "队名(报名)".
    if (const auto cell = task.cell(table.columns.claimants); cell && !cell->contains('@')) {
        status = std::max(status, stage_by_badge(*cell).value_or(TaskStatus::Open));
        if (is_filled_in(task.cell(table.columns.winners).value_or(""))) status = TaskStatus::Done;
    }
    return status;
}

void read_row(TaskRow& task, const TaskTable& table) {
    const auto title = task.cell(table.columns.title).value_or("");
    task.row.title = text_of(title);
    task.row.paths = paths_in(task.cell(table.columns.path).value_or(""));
    if (!table.columns.path && (title.contains('`') || !task.row.title.contains(' '))) {
        task.row.paths = paths_in(title);
        std::erase_if(task.row.paths,
                      [](const std::string& path) { return !path.contains('/') || !path.contains('.'); });
    }
    read_people_and_pulls(task, table.columns);
    read_mark(task, table);
    task.row.status = status_of(task, table);
    // People also strike out the title of what is finished.
    const auto is_struck_out = [](Cell cell) {
        return !text_of(cell).empty() && standing_text_of(cell).empty();
    };
    if (task.row.status != TaskStatus::Done && !task.row.struck)
        task.row.struck = is_struck_out(title) || (task.row.paths.size() == 1 &&
                                                   is_struck_out(task.cell(table.columns.path).value_or("")));
    // A mark for the whole row stands for its claimants, where they have none of their own.
    if (table.style.names == Style::Names::Plain && task.row.status == TaskStatus::Done) {
        for (auto& claimant : task.row.claimants) claimant.stage = TaskStatus::Done;
    }
}

/// The rows that have an id, read only that far.
TaskTable outline_of(Table& table, const Columns& columns) {
    TaskTable tasks{.heading = table.heading,
                    .headers = table.headers,
                    .columns = columns,
                    .width = table.headers.size()};
    for (auto& cells : table.rows) {
        TaskRow task{.cells = std::move(cells)};
        const auto id = task.cell(columns.id).and_then(id_in);
        if (!id) {
            tasks.without_id.push_back(std::move(task));
            continue;
        }
        task.row.id = *id;
        task.row.struck = is_struck(*task.cell(columns.id));
        tasks.rows.push_back(std::move(task));
    }
    return tasks;
}

void drop_repeated_ids(std::vector<TaskTable>& tables) {
    std::unordered_set<std::string> standing;
    for (const auto& table : tables) {
        for (const auto& task : table.rows) {
            if (!task.row.struck) standing.insert(task.row.id);
        }
    }
    std::unordered_set<std::string> seen;
    for (auto& table : tables) {
        std::erase_if(table.rows, [&](const TaskRow& task) {
            if (task.row.struck && standing.contains(task.row.id)) return true;
            const bool repeated = !seen.insert(task.row.id).second;
            if (repeated && !task.row.struck) table.repeats.push_back(task);
            return repeated;
        });
    }
}

}  // namespace

const Claimant* Row::claimant(std::string_view login) const {
    const auto found = std::ranges::find_if(
        claimants, [&](const Claimant& each) { return absl::EqualsIgnoreCase(each.login, login); });
    return found == claimants.end() ? nullptr : &*found;
}

std::optional<Cell> TaskRow::cell(Column column) const {
    return column && *column < cells.size() ? std::optional(cells[*column]) : std::nullopt;
}

std::vector<TaskTable> task_tables_in(std::string_view body) {
    std::vector<TaskTable> tables;
    for (auto& table : tables_in(body)) {
        const auto columns = columns_of(table);
        if (!holds_tasks(table, columns)) continue;
        auto& tasks = tables.emplace_back(outline_of(table, columns));
        tasks.style = style_of(tasks, table.headers);
        for (auto& task : tasks.rows) read_row(task, tasks);
    }
    drop_repeated_ids(tables);
    return tables;
}

bool lacks_only_ids(const Table& table) {
    const auto columns = columns_of(table);
    return !columns.id && columns.claimants && columns.pulls && columns.title;
}

bool names_no_login(const TaskRow& task, const Columns& columns) {
    const auto cell = task.cell(columns.claimants).value_or("");
    return task.row.claimants.empty() && is_filled_in(cell) && !stage_by_badge(cell) &&
           pulls_in(cell).empty();
}

std::vector<Row> read_board(std::string_view body) {
    std::vector<Row> rows;
    for (auto& table : task_tables_in(body)) {
        for (auto& task : table.rows) rows.push_back(std::move(task.row));
    }
    return rows;
}

}  // namespace docent::campaign
