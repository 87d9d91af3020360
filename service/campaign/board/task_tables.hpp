// Tells task tables from the others, and learns each one's columns and style.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "service/campaign/board/board.hpp"
#include "service/campaign/board/cells.hpp"
#include "service/campaign/markdown/tables.hpp"

namespace docent::campaign {

using Column = std::optional<std::size_t>;

struct Columns {
    Column id;
    Column title;
    Column path;
    Column claimants;
    Column pulls;  ///< Without one, pull requests stand beside their claimants.
    Column status;
    Column winners;
};

struct Style {
    /// How a row shows its status.
    enum class Marks { Tick, Emoji, StatusCell, None };
    /// How a claimant shows theirs.
    enum class Names { Plain, Emoji, Badge };

    Marks marks = Marks::Tick;
    Names names = Names::Plain;
    PullPiece::Form pulls = PullPiece::Form::Short;
    Column tick_column;
    std::optional<Tick> sample_tick;
};

struct TaskRow {
    Row row;
    std::vector<Cell> cells;

    /// Nothing if the table or this row lacks the column.
    [[nodiscard]] std::optional<Cell> cell(Column column) const;
};

struct TaskTable {
    std::string_view heading;
    std::vector<std::string> headers;  ///< As in Table.
    Columns columns;
    Style style;
    std::size_t width = 0;            ///< How many headers it has.
    std::vector<TaskRow> rows;        ///< Only those that `read_board` gives.
    std::vector<TaskRow> repeats;     ///< Rows whose id an earlier one has.
    std::vector<TaskRow> without_id;  ///< Not read any further.
};

/// It holds views into `body`.
[[nodiscard]] std::vector<TaskTable> task_tables_in(std::string_view body);

/// Whether it has claimants and pull requests, and lacks only a column of ids to be a task table.
[[nodiscard]] bool lacks_only_ids(const Table& table);

/// Whether its cell of claimants holds something, but neither a login nor a stage such as a team's "(报名)".
[[nodiscard]] bool names_no_login(const TaskRow& task, const Columns& columns);

}  // namespace docent::campaign
