#include "service/review/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "service/review/brief.hpp"
#include "service/review/comment.hpp"
#include "service/review/title.hpp"
#include "service/worker/outbox.hpp"

namespace docent::review {
namespace {

using checks::Message;
using checks::Report;
using messages::markdown;
using messages::markdown_line;
using messages::plain_line;
using storage::CheckState;

/// For each of the two lists after the brief. The overview as a whole has the limit of a comment.
constexpr std::size_t kListBytes = 22'000;

std::ptrdiff_t errors_in(const Report& report) {
    return std::ranges::count(report.findings, checks::Severity::Error, &checks::Finding::severity);
}

Summary unchecked_verdict(const config::RepositoryConfig& config) {
    if (config.unchecked == config::Unchecked::Failure) {
        return {.state = CheckState::Failure, .conclusion = "failure"};
    }
    return {.state = CheckState::Neutral, .conclusion = "neutral"};
}

Summary verdict_of(const Report& report, const config::RepositoryConfig& config) {
    if (errors_in(report) > 0) {
        return {.state = CheckState::Failure, .conclusion = "failure"};
    }
    return report.not_checked.empty() ? Summary{.state = CheckState::Success, .conclusion = "success"}
                                      : unchecked_verdict(config);
}

std::string counts_of(const Report& report, const Languages& languages) {
    const auto remarks = report.environment.remarks | std::views::transform([&](const Message& each) {
                             return markdown(each, languages);
                         });
    if (report.files.empty() && report.findings.empty() && report.not_checked.empty() &&
        report.examples.passed + report.examples.skipped == 0) {
        std::vector<std::string> parts{markdown({.key = "check.no_python"}, languages)};
        parts.append_range(remarks);
        return paragraphs(std::move(parts));
    }
    std::vector<std::string> parts{markdown({.key = "check.counts",
                                             .args = {{"files", std::to_string(report.files.size())},
                                                      {"passed", std::to_string(report.examples.passed)},
                                                      {"failed", std::to_string(report.examples.failed)},
                                                      {"skipped", std::to_string(report.examples.skipped)}}},
                                            languages)};
    std::vector<std::string> needs;
    for (const auto& [capability, count] : report.examples.skipped_for) {
        const Message need{.key = "check.skipped_for",
                           .args = {{"capability", capability}, {"count", std::to_string(count)}}};
        needs.push_back("- " + markdown_line(need, languages));
    }
    parts.append_range(remarks);
    for (const std::string& tools : report.examples.stood_in_for)
        needs.push_back("- " + markdown_line({"examples.stood_in", {{"tools", tools}}}, languages));
    if (std::cmp_greater(report.preexisting_total, report.preexisting.size())) {
        const Message total{"examples.preexisting_total",
                            {{"count", std::to_string(report.preexisting_total)}}};
        needs.push_back("- " + markdown_line(total, languages));
    }
    parts.push_back(lines_within(needs, languages, kListBytes / 10));
    return paragraphs(std::move(parts));
}

std::string section(const char* title, const std::string& body, const Languages& languages) {
    return body.empty() ? "" : fmt::format("### {}\n\n{}", markdown_line({.key = title}, languages), body);
}

std::string not_checked_list(const Report& report, const Languages& languages) {
    std::vector<std::string> entries;
    entries.reserve(report.not_checked.size());
    for (const checks::NotChecked& entry : report.not_checked) {
        const std::string path =
            entry.path.empty() ? "" : fmt::format("**{}**", messages::inline_code(entry.path));
        entries.push_back(paragraphs({path, markdown(with_short_excerpts(entry.reason), languages)}) + "\n");
    }
    return lines_within(entries, languages, kListBytes);
}

}  // namespace

Summary summary_of(const Report& report, const config::RepositoryConfig& config) {
    const Languages& languages = config.languages;
    std::vector<checks::Finding> findings = report.findings;
    std::ranges::stable_sort(findings, {}, &checks::Finding::severity);
    Summary summary = verdict_of(report, config);
    summary.title = title_of(report, languages);
    summary.overview = paragraphs(
        {section("brief.title", brief_text(report, languages), languages), counts_of(report, languages),
         section("check.not_checked", not_checked_list(report, languages), languages),
         section("check.preexisting", findings_list(report.preexisting, languages, kListBytes), languages)});
    summary.details = findings_list(findings, languages, worker::kMaxBodyBytes);
    summary.has_fixes =
        std::ranges::any_of(findings, [](const auto& finding) { return finding.fix.has_value(); });
    return summary;
}

Summary unchecked_summary(const Message& reason, const config::RepositoryConfig& config) {
    Summary summary = unchecked_verdict(config);
    summary.title = plain_line({.key = "check.not_checked"}, config.languages);
    summary.overview = markdown(with_short_excerpts(reason), config.languages);
    return summary;
}

Summary running_summary(const config::RepositoryConfig& config) {
    return {.title = plain_line({.key = "check.title_running"}, config.languages),
            .overview = markdown({.key = "check.running"}, config.languages)};
}

Summary cancelled_summary(const config::RepositoryConfig& config) {
    return {.state = CheckState::Cancelled,
            .conclusion = "cancelled",
            .title = plain_line({.key = "check.title_cancelled"}, config.languages),
            .overview = markdown({.key = "check.cancelled"}, config.languages)};
}

}  // namespace docent::review
