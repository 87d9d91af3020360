#include "service/cli/review/board_format.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/str_join.h>

#include "checks/model/goal.hpp"

namespace docent::cli {
namespace {

constexpr double kEasy = 0.8;
constexpr double kMedium = 0.5;

/// By the share of the file's missing annotations that the evidence settles.
std::string difficulty(const checks::Annotated& survey, const checks::FileProgress& task,
                       const messages::Languages& languages) {
    if (task.unannotated.empty()) return "";
    const auto file = std::ranges::find(survey.files, task.path, &checks::AnnotatedFile::path);
    // Nothing is missing, but some `Any` has to go.
    if (file == survey.files.end()) return messages::markdown_line({"audit.medium"}, languages);
    const double settled = std::ranges::fold_left(std::views::values(file->written), 0, std::plus());
    const double share = settled / (settled + static_cast<double>(file->open.size()));
    return messages::markdown_line({share >= kEasy     ? "audit.easy"
                                    : share >= kMedium ? "audit.medium"
                                                       : "audit.hard"},
                                   languages);
}

}  // namespace

std::string format_board(const checks::Report& report, checks::Goal goal,
                         const std::optional<checks::Annotated>& survey,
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
    if (survey) table += " " + messages::markdown_line({"audit.column.difficulty"}, languages) + " |";
    table += fmt::format("\n| --- | --- | --- | --- | --- | --- |{}\n", survey ? " --- |" : "");
    int id = 0;
    for (const checks::FileProgress& file : report.files) {
        const std::size_t left = checks::left_in(file, goal == None ? Annotations : goal).size();
        const std::size_t examples = failing[file.path].size();
        if (left == 0 && (examples == 0 || goal == Annotations || goal == NewExamples)) continue;
        table += fmt::format("| 🔵{} | {} | {} | {} |  |  |", ++id, messages::cell_code(file.path), left,
                             examples);
        table += survey ? " " + difficulty(*survey, file, languages) + " |\n" : "\n";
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
