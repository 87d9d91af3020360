#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "service/campaign/board/board.hpp"
#include "service/campaign/board/legend.hpp"
#include "service/campaign/board/task_tables.hpp"
#include "service/campaign/markdown/lines.hpp"

namespace docent::campaign {
namespace {

using enum storage::TaskStatus;

class Counts {
public:
    void add(const TaskTable& table) {
        for (const auto& task : table.rows) {
            if (!task.row.struck) ++by_status_.at(static_cast<std::size_t>(task.row.status));
        }
    }

    [[nodiscard]] int of(TaskStatus status) const { return by_status_.at(static_cast<std::size_t>(status)); }
    [[nodiscard]] int from(TaskStatus status) const {
        return std::accumulate(by_status_.begin() + static_cast<int>(status), by_status_.end(), 0);
    }

    /// "12.5%", "33.33%", "100.0%"
    [[nodiscard]] std::string share_from(TaskStatus status) const {
        auto text = fmt::format("{:.2f}", from(Open) == 0 ? 0.0 : 100.0 * from(status) / from(Open));
        if (text.ends_with('0')) text.pop_back();
        return text + "%";
    }

private:
    std::array<int, 6> by_status_{};
};

bool is_total(std::string_view header) {
    static const RE2 total(R"(任务数|任务总数|^[^\pL]*(?:total|tasks))");
    return RE2::PartialMatch(header, total);
}

/// Nothing for a column that is not docent's to keep.
std::optional<std::string> figure_for(std::string_view header, const Counts& counts) {
    static const RE2 done_share("完成率|progress|completion|rate");
    if (is_total(header)) return std::to_string(counts.from(Open));
    if (header.contains("提交率")) return counts.share_from(InReview);
    if (RE2::PartialMatch(header, done_share)) return counts.share_from(Done);
    if (header.contains("提交作品"))
        return fmt::format("{} / {}", counts.from(InReview), counts.from(Claimed));
    return status_by_cell(header).transform(
        [&](TaskStatus status) { return std::to_string(counts.of(status)); });
}

/// A table of one row counts everything. Otherwise a row counts the tables under the heading it names.
std::optional<Counts> counts_for(const Table& statistics, std::size_t index,
                                 const std::vector<TaskTable>& tables) {
    static const RE2 all("(?i)合[计計]|[总總][计計]|全部|total|all");
    const auto& cells = statistics.rows[index];
    const auto label = cells.empty() ? "" : text_of(cells.front());
    const bool everything = statistics.rows.size() == 1 || RE2::FullMatch(label, all);
    std::optional<Counts> counts;
    for (const auto& table : tables) {
        if (!everything && (label.empty() || !table.heading.contains(label))) continue;
        if (!counts) counts.emplace();
        counts->add(table);
    }
    if (!counts && statistics.rows.size() == tables.size()) counts.emplace().add(tables[index]);
    return counts;
}

void write_statistics(std::string_view body, const std::vector<TaskTable>& tables, Splice& written) {
    // Each row looks at every task table, and no board has many groups.
    int rows_left = 100;
    for (const auto& table : tables_in(body)) {
        const auto figures = std::ranges::count_if(
            table.headers, [](const auto& header) { return figure_for(header, {}).has_value(); });
        if (figures < 2 || std::ranges::none_of(table.headers, is_total)) continue;
        for (std::size_t index = 0; index < table.rows.size() && rows_left-- > 0; ++index) {
            const auto counts = counts_for(table, index, tables);
            if (!counts) continue;
            const auto& cells = table.rows[index];
            for (std::size_t column = 0; column < std::min(cells.size(), table.headers.size()); ++column) {
                if (const auto figure = figure_for(table.headers[column], *counts)) {
                    written.replace(cells[column], refilled(cells[column], *figure));
                }
            }
        }
    }
}

struct Contributor {
    std::string login;
    int tasks = 0;
};

/// By login in lower case.
std::map<std::string, Contributor> contributors_of(std::string_view body) {
    std::map<std::string, Contributor> found;
    for (const auto& row : read_board(body)) {
        for (const auto& claimant : row.claimants) {
            if (row.struck || claimant.stage != Done) continue;
            ++found.try_emplace(absl::AsciiStrToLower(claimant.login), claimant.login).first->second.tasks;
        }
    }
    return found;
}

struct ListEntry {
    std::string_view text;  ///< With the space before it.
    std::string key;
    std::string_view gap;  ///< Between the name and the count.
    std::string_view count;
};

std::vector<ListEntry> entries_in(std::string_view line) {
    static const RE2 pattern(R"(( ?@([\w-]+)(?:( ?)[(（](\d+)[)）])?))");
    std::vector<ListEntry> entries;
    for (ListEntry entry;
         RE2::FindAndConsume(&line, pattern, &entry.text, &entry.key, &entry.gap, &entry.count);) {
        absl::AsciiStrToLower(&entry.key);
        entries.push_back(entry);
    }
    return entries;
}

/// Those listed keep their places. A newcomer goes by the alphabet, which is nobody's merit.
void write_contributors(std::string_view line, std::string_view body, std::string_view earlier,
                        Splice& written) {
    const auto entries = entries_in(line);
    const auto now = contributors_of(body);
    const auto formerly = contributors_of(earlier);
    auto newcomers = now;
    for (const auto& entry : entries) newcomers.erase(entry.key);
    const auto add_first_newcomer = [&](std::string_view after) {
        const auto newcomer = newcomers.extract(newcomers.begin()).mapped();
        written.insert_after(after, fmt::format(" @{}{}({})", newcomer.login,
                                                entries.empty() ? "" : entries.front().gap, newcomer.tasks));
    };
    for (const auto& entry : entries) {
        while (!newcomers.empty() && newcomers.begin()->first < entry.key && entry.text.starts_with(' ')) {
            add_first_newcomer(entry.text.substr(0, 0));
        }
        if (const auto listed = now.find(entry.key); listed != now.end()) {
            if (!entry.count.empty()) written.replace(entry.count, std::to_string(listed->second.tasks));
        } else if (formerly.contains(entry.key)) {
            written.replace(entry.text, "");
        }
    }
    while (!newcomers.empty())
        add_first_newcomer(entries.empty() ? absl::StripTrailingAsciiWhitespace(line) : entries.back().text);
}

}  // namespace

std::string write_totals(std::string_view body, std::string_view earlier) {
    static const RE2 progress(
        R"((?i)(?:(?:整[体體]|[总總])[进進]度|overall progress)[:： 　]*(\d+) ?[/／] ?(\d+))");
    static const RE2 contributors("(?i)排名不分先[后後]|已有合入|in no particular order");
    const auto tables = task_tables_in(body);
    if (tables.empty()) return std::string(body);
    Counts all;
    for (const auto& table : tables) all.add(table);

    Splice written(body);
    write_statistics(body, tables, written);
    bool listed = false;
    for (const auto line : shown_lines(body)) {
        std::string_view done;
        std::string_view total;
        if (RE2::PartialMatch(line, progress, &done, &total)) {
            written.replace(done, std::to_string(all.of(Done)));
            written.replace(total, std::to_string(all.from(Open)));
        }
        if (!listed && !line.contains('|') && RE2::PartialMatch(line, contributors)) {
            write_contributors(line, body, earlier, written);
            listed = true;
        }
    }
    return written.result();
}

}  // namespace docent::campaign
