#include "service/review/brief.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "service/review/comment.hpp"

namespace docent::review {
namespace {

/// For each of its two lists.
constexpr std::size_t kBriefListBytes = 7000;

std::string brief_list(const std::vector<checks::BriefEntry>& entries, const Languages& languages) {
    std::vector<std::string> lines;
    for (const auto& [path, line, symbol, why] : entries) {
        const std::string place = messages::inline_code(line == 0 ? path : fmt::format("{}:{}", path, line));
        lines.push_back(fmt::format("- {}{}: {}", place,
                                    symbol.empty() ? "" : " " + messages::inline_code(symbol),
                                    messages::markdown_line({why}, languages)));
    }
    return lines_within(lines, languages, kBriefListBytes, "brief.not_shown");
}

}  // namespace

std::string brief_text(const checks::Report& report, const Languages& languages) {
    checks::Brief brief = report.brief;
    if (brief.confirmed.empty() && brief.to_read.empty()) return "";
    const auto has_finding = [&](const checks::BriefEntry& entry) {
        return std::ranges::any_of(report.findings, [&](const checks::Finding& finding) {
            return finding.path == entry.path && finding.symbol == entry.symbol;
        });
    };
    std::erase_if(brief.confirmed, has_finding);
    const auto counted_line = [&](const char* key, const std::vector<checks::BriefEntry>& entries) {
        return checks::Message{key, {{"count", std::to_string(entries.size())}}};
    };

    std::vector<std::string> parts{
        messages::markdown({brief.code_changed ? "brief.code" : "brief.no_code"}, languages)};
    if (!brief.to_read.empty()) {
        parts.push_back(fmt::format(
            "**{}**", messages::markdown_line(counted_line("brief.to_read", brief.to_read), languages)));
        parts.push_back(brief_list(brief.to_read, languages));
    } else if (report.findings.empty() && report.not_checked.empty()) {
        parts.push_back(messages::markdown({"brief.nothing_to_read"}, languages));
    }
    if (!brief.confirmed.empty()) {
        parts.push_back(
            fmt::format("<details><summary>{}</summary>\n\n{}\n\n</details>",
                        messages::plain_line(counted_line("brief.confirmed", brief.confirmed), languages),
                        brief_list(brief.confirmed, languages)));
    }
    return paragraphs(std::move(parts));
}

}  // namespace docent::review
