// Finds the tables of an issue, as views into its body.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::campaign {

/// What lies between two pipes, padding included.
using Cell = std::string_view;

struct Table {
    std::string_view heading;             ///< The nearest one above it.
    std::vector<std::string> headers;     ///< `tidied_lower`.
    std::vector<std::vector<Cell>> rows;  ///< A row may have fewer cells than there are headers.
};

/// A table goes on after a blank line or a comment, though GitHub no longer draws it as one.
[[nodiscard]] std::vector<Table> tables_in(std::string_view body);

/// The rows that have no header above them.
[[nodiscard]] std::vector<std::vector<Cell>> stray_rows_in(std::string_view body);

/// What was typed from the first of `cells` to the last.
[[nodiscard]] std::string_view text_across(const std::vector<Cell>& cells);

/// `cell` with other content, and the padding it had.
[[nodiscard]] std::string refilled(Cell cell, std::string_view content);

}  // namespace docent::campaign
