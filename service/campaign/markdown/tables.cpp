#include "service/campaign/markdown/tables.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include "service/campaign/markdown/lines.hpp"
#include "service/campaign/notation/tidied.hpp"

namespace docent::campaign {
namespace {

std::vector<Cell> cells_of(std::string_view line) {
    line = absl::StripAsciiWhitespace(line);
    absl::ConsumePrefix(&line, "|");
    std::vector<Cell> cells;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] != '|' || (at > 0 && line[at - 1] == '\\')) continue;
        cells.push_back(line.substr(start, at - start));
        start = at + 1;
    }
    if (start < line.size()) cells.push_back(line.substr(start));
    return cells;
}

bool is_row(std::string_view line) {
    return line.contains('|') && !absl::StripLeadingAsciiWhitespace(line).starts_with('>');
}

bool is_rule(std::string_view line) {
    return line.contains('|') && line.contains('-') &&
           line.find_first_not_of("|-: \t") == std::string_view::npos;
}

}  // namespace

std::vector<Table> tables_in(std::string_view body) {
    const auto lines = shown_lines(body);
    std::vector<Table> tables;
    std::string_view heading;
    bool in_table = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const auto line = lines[index];
        if (!is_row(line)) {
            in_table = false;
            if (const auto text = heading_of(line); !text.empty()) heading = text;
        } else if (in_table) {
            tables.back().rows.push_back(cells_of(line));
        } else if (index + 1 < lines.size() && is_rule(lines[index + 1])) {
            tables.push_back({.heading = heading});
            for (const auto cell : cells_of(line)) tables.back().headers.push_back(tidied_lower(cell));
            in_table = true;
            ++index;
        }
    }
    return tables;
}

std::string refilled(Cell cell, std::string_view content) {
    content = absl::StripAsciiWhitespace(content);
    const auto old = absl::StripAsciiWhitespace(cell);
    if (old == content) return std::string(cell);
    if (old.empty() || content.empty()) return absl::StrCat(" ", content, " ");
    const auto start = static_cast<std::size_t>(old.data() - cell.data());
    return absl::StrCat(cell.substr(0, start), content, cell.substr(start + old.size()));
}

}  // namespace docent::campaign
