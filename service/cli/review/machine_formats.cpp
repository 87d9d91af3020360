#include "service/cli/review/machine_formats.hpp"

#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"

namespace docent::cli {

namespace {

using Json = nlohmann::ordered_json;

Json fix_json(const checks::Fix& fix) {
    Json edits = Json::array();
    for (const checks::Edit& edit : fix.edits) {
        edits.push_back({{"path", edit.path},
                         {"start_line", edit.lines.first},
                         {"end_line", edit.lines.last},
                         {"replacement", edit.replacement}});
    }
    return {{"edits", std::move(edits)}};
}

Json findings_json(const std::vector<checks::Finding>& findings, std::string_view language) {
    Json list = Json::array();
    for (const checks::Finding& finding : findings) {
        list.push_back({{"id", finding.id},
                        {"rule", finding.rule},
                        {"severity", checks::name_of(finding.severity)},
                        {"path", finding.path},
                        {"start_line", finding.lines.first},
                        {"end_line", finding.lines.last},
                        {"symbol", finding.symbol},
                        {"message", messages::plain(finding.message, language)},
                        {"fix", finding.fix ? fix_json(*finding.fix) : Json()}});
    }
    return list;
}

Json environment_json(const checks::EnvironmentReport& environment, std::string_view language) {
    if (environment.python.empty() && environment.remarks.empty()) return {};
    Json remarks = Json::array();
    for (const checks::Message& remark : environment.remarks)
        remarks.push_back(messages::plain(remark, language));
    return {{"python", environment.python}, {"added", environment.added}, {"remarks", std::move(remarks)}};
}

/// On one line, so that no text of a pull request can start a workflow command.
std::string command_data(std::string_view text) {
    return absl::StrReplaceAll(text, {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}});
}

std::string command_property(std::string_view text) {
    return absl::StrReplaceAll(command_data(text), {{":", "%3A"}, {",", "%2C"}});
}

std::string in_all(const checks::Message& message, const messages::Languages& languages) {
    std::string text;
    for (const std::string& language : languages | std::views::take(languages.size() - 1)) {
        text += messages::plain({message.key, message.args}, language) + "\n";
    }
    return text + messages::plain(message, languages.back());
}

}  // namespace

std::string format_json(const checks::Report& report, std::string_view language) {
    Json not_checked = Json::array();
    for (const auto& [path, reason] : report.not_checked) {
        not_checked.push_back({{"path", path}, {"reason", messages::plain(reason, language)}});
    }
    const checks::ExampleCounts& examples = report.examples;
    const Json all{
        {"base", report.base},
        {"head", report.head.empty() ? Json() : Json(report.head)},
        {"findings", findings_json(report.findings, language)},
        {"preexisting", findings_json(report.preexisting, language)},
        {"preexisting_total", report.preexisting_total},
        {"examples",
         {{"passed", examples.passed}, {"failed", examples.failed}, {"skipped", examples.skipped}}},
        {"stood_in_for", examples.stood_in_for},
        {"missing_capabilities", examples.skipped_for},
        {"environment", environment_json(report.environment, language)},
        {"not_checked", std::move(not_checked)}};
    return checks::json_text(all, 2) + "\n";
}

std::string format_github(const checks::Report& report, const messages::Languages& languages) {
    std::string out;
    for (const checks::Finding& finding : report.findings) {
        out += fmt::format("::{} file={},line={},endLine={},title={}::{}\n",
                           finding.severity == checks::Severity::Error ? "error" : "notice",
                           command_property(finding.path), finding.lines.first, finding.lines.last,
                           finding.rule, command_data(in_all(finding.message, languages)));
    }
    for (const auto& [path, reason] : report.not_checked) {
        out += fmt::format("::warning {}title={}::{}\n",
                           path.empty() ? "" : "file=" + command_property(path) + ",",
                           command_property(messages::plain({"cli.not_checked"}, languages.front())),
                           command_data(in_all(reason, languages)));
    }
    return out;
}

}  // namespace docent::cli
