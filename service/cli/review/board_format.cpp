#include "service/cli/review/board_format.hpp"

#include <map>
#include <set>

#include <absl/strings/str_join.h>

#include "checks/model/goal.hpp"

namespace docent::cli {

std::string format_board(const checks::Report& report, checks::Goal goal,
                         const messages::Languages& languages) {
    using enum checks::Goal;
    std::map<std::string, std::set<std::string>> failing;
    for (const checks::Finding& finding : report.findings) {
        if (finding.severity == checks::Severity::Error) failing[finding.path].insert(finding.symbol);
    }
    const char* counted = goal == Examples      ? "audit.column.unconverted"
                          : goal == NewExamples ? "audit.column.without_example"
                                                : "audit.column.unannotated";
    std::string table = "|";
    for (const char* column : {"audit.column.id", "audit.column.file", counted, "audit.column.failing",
                               "audit.column.claimant", "audit.column.pull"}) {
        table += " " + messages::markdown_line({column}, languages) + " |";
    }
    table += "\n| --- | --- | --- | --- | --- | --- |\n";
    int id = 0;
    for (const checks::FileProgress& file : report.files) {
        const std::size_t left = checks::left_in(file, goal == None ? Annotations : goal).size();
        const std::size_t examples = failing[file.path].size();
        if (left == 0 && (examples == 0 || goal == Annotations || goal == NewExamples)) continue;
        table += fmt::format("| 🔵{} | {} | {} | {} |  |  |\n", ++id, messages::cell_code(file.path), left,
                             examples);
    }
    return table;
}

std::string format_work_left(const checks::Report& report, checks::Goal goal, std::string_view language) {
    std::string lines;
    for (const checks::FileProgress& file : report.files) {
        const auto names = checks::left_in(file, goal);
        if (names.empty()) continue;
        lines += messages::plain({"cli.work_left",
                                  {{"path", file.path},
                                   {"count", std::to_string(names.size())},
                                   {"names", absl::StrJoin(names, "\n")}}},
                                 language) +
                 "\n";
    }
    return lines;
}

}  // namespace docent::cli
