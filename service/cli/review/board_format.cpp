#include "service/cli/review/board_format.hpp"

#include <map>
#include <set>

namespace docent::cli {

std::string format_board(const checks::Report& report, const messages::Languages& languages) {
    std::map<std::string, std::set<std::string>> failing;
    for (const checks::Finding& finding : report.findings) {
        if (finding.severity == checks::Severity::Error) failing[finding.path].insert(finding.symbol);
    }
    std::string table = "|";
    for (const char* column : {"audit.column.id", "audit.column.file", "audit.column.unannotated",
                               "audit.column.failing", "audit.column.claimant", "audit.column.pull"}) {
        table += " " + messages::markdown_line({column}, languages) + " |";
    }
    table += "\n| --- | --- | --- | --- | --- | --- |\n";
    int id = 0;
    for (const checks::FileProgress& file : report.files) {
        const std::size_t examples = failing[file.path].size();
        if (file.unannotated.empty() && examples == 0) continue;
        table += fmt::format("| 🔵{} | {} | {} | {} |  |  |\n", ++id, messages::cell_code(file.path),
                             file.unannotated.size(), examples);
    }
    return table;
}

}  // namespace docent::cli
