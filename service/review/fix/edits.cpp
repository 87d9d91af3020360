#include "service/review/fix/edits.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include <absl/strings/match.h>

#include "checks/project/path_filter.hpp"
#include "checks/python/syntax/text.hpp"

namespace docent::review::fix {
namespace {

using checks::Edit;
using checks::Finding;
using checks::git::Entry;

std::unexpected<checks::Failure> unfit(const std::string& path) {
    return checks::fail(checks::Failure::Kind::User, "fix.unfit", {{"path", path}});
}

checks::Result<std::string> edited(std::string_view bytes, const std::set<Edit>& edits) {
    const auto text = checks::Text::decode(bytes);
    int last = 0;
    for (const Edit& edit : edits) {
        const bool fits = text && last < edit.lines.first && edit.lines.first <= edit.lines.last &&
                          edit.lines.last <= text->line_count() &&
                          text->slice(checks::whole_lines(edit.lines)) == edit.original;
        if (!fits) return unfit(edit.path);
        last = edit.lines.last;
    }
    return text->encode_with({std::from_range, edits});
}

/// The report's Python files, and the pages that the change wrote.
checks::Result<std::set<std::string>> checked_paths(const checks::git::Repository& mirror,
                                                    const checks::Report& report) {
    return mirror.compare(report.base, report.head, checks::git::Renames::Ignore)
        .transform([&](const auto& changes) {
            std::set<std::string> paths(std::from_range,
                                        report.files | std::views::transform(&checks::FileProgress::path));
            for (const checks::git::Difference& change : changes) {
                if (change.after && checks::is_page(change.after->path)) paths.insert(change.after->path);
            }
            return paths;
        });
}

/// Not the id: when one of two like findings in a definition goes, the other takes the first id.
auto kind_of(const Finding& finding) {
    return std::tuple(finding.rule, finding.path, finding.symbol);
}

}  // namespace

checks::Result<std::vector<checks::git::NewContent>> fixed_files(const checks::git::Repository& mirror,
                                                                 const checks::Report& report,
                                                                 const std::vector<Finding>& chosen) {
    const auto checked = checked_paths(mirror, report);
    if (!checked) return std::unexpected(checked.error());
    std::map<std::string, std::set<Edit>> edits;
    for (const Finding& finding : chosen) {
        for (const Edit& edit : finding.fix.value_or(checks::Fix{}).edits) {
            if (edit.path != finding.path || !checked->contains(edit.path)) return unfit(edit.path);
            edits[edit.path].insert(edit);
        }
    }
    const auto entries = mirror.entries(report.head);
    if (!entries) return std::unexpected(entries.error());
    std::vector<checks::git::NewContent> files;
    std::vector<std::string> blobs;
    for (const std::string& path : std::views::keys(edits)) {
        const auto entry = std::ranges::find(*entries, path, &Entry::path);
        if (entry == entries->end() || !entry->regular()) return unfit(path);
        files.push_back({.path = path, .executable = entry->kind == Entry::Kind::Executable});
        blobs.push_back(entry->id);
    }
    const auto read = mirror.read_blobs(
        blobs, [&](std::size_t index, std::string_view bytes) { files[index].bytes = bytes; });
    if (!read) return std::unexpected(read.error());
    for (checks::git::NewContent& file : files) {
        auto bytes = edited(file.bytes, edits.at(file.path));
        if (!bytes) return std::unexpected(bytes.error());
        file.bytes = *std::move(bytes);
    }
    return files;
}

bool may_commit(const checks::git::NewContent& file) {
    return !file.executable && !absl::StartsWithIgnoreCase(file.path, ".github/");
}

bool is_improvement(const checks::Report& before, const std::vector<Finding>& fixed,
                    const checks::Report& after) {
    const auto count = [](const std::vector<Finding>& findings, const Finding& like) {
        return std::ranges::count(findings, kind_of(like), kind_of);
    };
    const auto is_expected = [&](const Finding& finding) {
        const auto mended = count(fixed, finding);
        return (mended == 0 && finding.severity != checks::Severity::Error) ||
               count(after.findings, finding) <= count(before.findings, finding) - mended;
    };
    return after.not_checked.size() <= before.not_checked.size() &&
           std::ranges::all_of(after.findings, is_expected);
}

}  // namespace docent::review::fix
