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

[[nodiscard]] std::vector<Table> tables_in(std::string_view body);

/// `cell` with other content, and the padding it had.
[[nodiscard]] std::string refilled(Cell cell, std::string_view content);

}  // namespace docent::campaign
