#include "service/campaign/markdown/tables.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

constexpr std::string_view kWideBar = "｜";

std::vector<Cell> split_at_bars(std::string_view line, bool wide_too) {
    line = trimmed(line);
    if (!absl::ConsumePrefix(&line, "|")) absl::ConsumePrefix(&line, kWideBar);
    std::vector<Cell> cells;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        // One that ends the line closes the row, whatever the others are.
        const bool wide = wide_too ? line.substr(at).starts_with(kWideBar) : line.substr(at) == kWideBar;
        if ((line[at] != '|' && !wide) || (at > 0 && line[at - 1] == '\\')) continue;
        cells.push_back(line.substr(start, at - start));
        start = at + (wide ? kWideBar.size() : 1);
    }
    if (start < line.size()) cells.push_back(line.substr(start));
    return cells;
}

/// A full-width bar may be part of a title, so it parts cells only in a row that would be short of them.
std::vector<Cell> cells_of(std::string_view line, std::size_t columns) {
    auto cells = split_at_bars(line, false);
    return cells.size() < columns ? split_at_bars(line, true) : cells;
}

bool is_row(std::string_view line) {
    return (line.contains('|') || line.contains(kWideBar)) && !trimmed(line).starts_with('>');
}

bool opens_with_bar(std::string_view line) {
    return trimmed(line).starts_with('|') || trimmed(line).starts_with(kWideBar);
}

bool is_rule(std::string_view line) {
    if (!is_row(line)) return false;
    const auto text = tidied(line);
    return text.contains('-') && text.find_first_not_of("|-: ") == std::string::npos;
}

struct Scan {
    std::vector<Table> tables;
    std::vector<std::vector<Cell>> stray_rows;
};

Scan scan(std::string_view body) {
    struct Line {
        std::string_view text;
        bool after_gap = false;
    };
    std::vector<Line> lines;
    for (bool gap = false; const auto line : shown_lines(body)) {
        if (!trimmed(line).empty()) lines.push_back({line, gap});
        gap = trimmed(line).empty();
    }
    Scan found;
    std::string_view heading;
    std::size_t columns = 0;  // 0 outside a table.
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto [line, after_gap] = lines[index];
        const bool above_rule = index + 1 < lines.size() && is_rule(lines[index + 1].text);
        if (!is_row(line)) {
            columns = 0;
            if (const auto text = heading_of(line); !text.empty()) heading = text;
        } else if (above_rule && (columns == 0 || after_gap)) {
            auto& table = found.tables.emplace_back(Table{.heading = heading});
            for (const auto cell : cells_of(line, split_at_bars(lines[++index].text, true).size()))
                table.headers.push_back(tidied_lower(cell));
            columns = table.headers.size();
        } else if (columns > 0 &&
                   (!after_gap || opens_with_bar(line) || cells_of(line, columns).size() == columns)) {
            found.tables.back().rows.push_back(cells_of(line, columns));
        } else {
            columns = 0;
            if (opens_with_bar(line)) found.stray_rows.push_back(split_at_bars(line, true));
        }
    }
    return found;
}

}  // namespace

std::vector<Table> tables_in(std::string_view body) {
    return scan(body).tables;
}

std::vector<std::vector<Cell>> stray_rows_in(std::string_view body) {
    return scan(body).stray_rows;
}

std::string_view text_across(const std::vector<Cell>& cells) {
    return cells.empty() ? std::string_view() : trimmed({cells.front().begin(), cells.back().end()});
}

std::string refilled(Cell cell, std::string_view content) {
    content = trimmed(content);
    const auto old = trimmed(cell);
    if (old == content) return std::string(cell);
    if (old.empty() || content.empty()) return absl::StrCat(" ", content, " ");
    const auto start = static_cast<std::size_t>(old.data() - cell.data());
    return absl::StrCat(cell.substr(0, start), content, cell.substr(start + old.size()));
}

}  // namespace docent::campaign
