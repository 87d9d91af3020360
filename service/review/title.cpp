#include "service/review/title.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "checks/model/utf8.hpp"

namespace docent::review {
namespace {

constexpr std::size_t kMaxTitleBytes = 250;
constexpr std::size_t kMaxNamedModules = 3;

checks::Message unchecked_in(const checks::Report& report) {
    std::set<std::string> parts;
    std::set<std::string> modules;
    for (const auto& [path, reason] : report.not_checked) {
        const bool is_import = reason.key.starts_with("typing.unresolved_imports") ||
                               reason.key.starts_with("examples.missing_dependency");
        for (const char* name : {"module", "modules"}) {
            if (is_import && reason.args.contains(name))
                modules.insert_range(std::vector<std::string>(absl::StrSplit(reason.args.at(name), '\n')));
        }
        parts.insert(is_import                             ? "check.title_part.imports"
                     : reason.key.starts_with("examples.") ? "check.title_part.examples"
                     : reason.key.starts_with("typing.")   ? "check.title_part.types"
                                                           : "check.title_part.other");
    }
    std::vector<std::string> named(modules.begin(), modules.end());
    if (named.size() > kMaxNamedModules) {
        named.resize(kMaxNamedModules);
        named.emplace_back("…");
    }
    return {"check.title_unchecked",
            {{"parts", absl::StrJoin(parts, "\n")}, {"modules", absl::StrJoin(named, ", ")}}};
}

}  // namespace

std::string title_of(const checks::Report& report, const messages::Languages& languages) {
    std::vector<checks::Message> parts;
    if (!report.findings.empty()) {
        const auto errors =
            std::ranges::count(report.findings, checks::Severity::Error, &checks::Finding::severity);
        parts.push_back({"check.title_findings",
                         {{"errors", std::to_string(errors)},
                          {"notes", std::to_string(std::ssize(report.findings) - errors)}}});
    }
    if (report.unfinished) parts.push_back(*report.unfinished);
    if (!report.not_checked.empty()) parts.push_back(unchecked_in(report));
    if (parts.empty()) parts.push_back({"check.title_clean"});

    const std::string title =
        absl::StrJoin(languages, " / ", [&](std::string* out, const std::string& language) {
            *out += absl::StrJoin(parts, " · ", [&](std::string* line, const checks::Message& part) {
                *line += messages::plain(part, language);
            });
        });
    return title.size() <= kMaxTitleBytes
               ? title
               : std::string(checks::cut_between_characters(title, kMaxTitleBytes)) + "…";
}

}  // namespace docent::review
