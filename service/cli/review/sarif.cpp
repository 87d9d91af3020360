#include "service/cli/review/sarif.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include "checks/model/json_text.hpp"
#include "service/github/url.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

namespace {

using Sarif = nlohmann::ordered_json;

/// SARIF reads braces as placeholders and brackets as links.
Sarif sarif_text(const checks::Message& message, std::string_view language) {
    return {{"text", absl::StrReplaceAll(messages::plain(message, language),
                                         {{"{", "{{"}, {"}", "}}"}, {"](", "\\]("}})}};
}

Sarif sarif_file(const std::string& path) {
    return {{"uri", github::encode_path(path)}};
}

/// A region of whole lines leaves out the last line's end, which an edit replaces too.
Sarif sarif_fix(const checks::Fix& fix) {
    std::map<std::string, Sarif> replacements;
    for (const checks::Edit& edit : fix.edits) {
        replacements[edit.path].push_back({{"deletedRegion",
                                            {{"startLine", edit.lines.first},
                                             {"startColumn", 1},
                                             {"endLine", edit.lines.last + 1},
                                             {"endColumn", 1}}},
                                           {"insertedContent", {{"text", edit.replacement}}}});
    }
    Sarif changes = Sarif::array();
    for (const auto& [path, list] : replacements)
        changes.push_back({{"artifactLocation", sarif_file(path)}, {"replacements", list}});
    return {{"artifactChanges", std::move(changes)}};
}

Sarif sarif_result(const checks::Finding& finding, std::string_view language) {
    const Sarif place{{"artifactLocation", sarif_file(finding.path)},
                      {"region", {{"startLine", finding.lines.first}, {"endLine", finding.lines.last}}}};
    Sarif result{{"ruleId", finding.rule},
                 {"level", checks::name_of(finding.severity)},
                 {"message", sarif_text(finding.message, language)},
                 {"locations", Sarif::array({{{"physicalLocation", place}}})},
                 {"partialFingerprints", {{"docent/v1", finding.id}}}};
    if (finding.fix) result["fixes"] = Sarif::array({sarif_fix(*finding.fix)});
    return result;
}

Sarif sarif_invocation(const checks::Report& report, std::string_view language) {
    Sarif notifications = Sarif::array();
    for (const auto& [path, reason] : report.not_checked) {
        notifications.push_back({{"level", "warning"}, {"message", sarif_text(reason, language)}});
        if (!path.empty())
            notifications.back()["locations"] =
                Sarif::array({{{"physicalLocation", {{"artifactLocation", sarif_file(path)}}}}});
    }
    // Else a reader would take the absence of results for their having been fixed.
    const bool whole = !std::ranges::contains(report.not_checked, std::string(), &checks::NotChecked::path);
    return {{"executionSuccessful", whole}, {"toolExecutionNotifications", std::move(notifications)}};
}

}  // namespace

std::string format_sarif(const checks::Report& report, std::string_view language) {
    Sarif results = Sarif::array();
    Sarif rules = Sarif::array();
    std::set<std::string> named;
    for (const checks::Finding& finding : report.findings) {
        results.push_back(sarif_result(finding, language));
        if (named.insert(finding.rule).second)
            rules.push_back({{"id", finding.rule}, {"shortDescription", {{"text", finding.rule}}}});
    }
    const Sarif run{
        {"tool",
         {{"driver", {{"name", "docent"}, {"version", DOCENT_VERSION}, {"rules", std::move(rules)}}}}},
        {"invocations", Sarif::array({sarif_invocation(report, language)})},
        {"results", std::move(results)}};
    return checks::json_text(Sarif{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                   {"version", "2.1.0"},
                                   {"runs", Sarif::array({run})}},
                             2) +
           "\n";
}

}  // namespace docent::cli
