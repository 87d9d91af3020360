#include "service/review/history.hpp"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "checks/engine/rule_set.hpp"
#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::review {
namespace {

using checks::Finding;
using checks::Report;
using storage::FindingRecord;
using storage::FindingStatus;

FindingRecord found_again(FindingRecord record, const Finding& finding, const std::string& head) {
    if (record.status != FindingStatus::Open || record.status_head.empty()) {
        record.returned = record.status == FindingStatus::Fixed && record.said;
        record.status = FindingStatus::Open;
        record.status_head = head;
    }
    record.id = finding.id;
    record.rule = finding.rule;
    record.is_error = finding.severity == checks::Severity::Error;
    record.path = finding.path;
    record.line = finding.lines.first;
    record.seen_head = head;
    record.finding = checks::serialise(finding);
    return record;
}

bool is_switched_on(const std::string& name, const checks::Settings& settings) {
    return std::ranges::any_of(checks::all_rules(), [&](const auto& rule) {
        return rule.name == name && checks::is_enabled(rule, settings);
    });
}

bool was_read(const std::string& path, const Report& report) {
    return std::ranges::contains(report.files, path, &checks::FileProgress::path);
}

/// Whether what went unchecked for this reason could have been a finding of the rule. A missing dependency
/// often stops a file's examples for good, while its types are checked all the same.
bool may_hide(const checks::Message& reason, const std::string& rule) {
    const bool runs_examples = std::ranges::any_of(checks::all_rules(), [&](const auto& known) {
        return known.name == rule && known.needs.contains(checks::rules::Need::ExampleRuns);
    });
    // What needs these packages has an entry of its own.
    if (reason.key == "env.missing" || reason.key == "env.added-waiting") {
        return false;
    }
    if (reason.key.starts_with("examples.")) {
        return runs_examples;
    }
    if (reason.key.starts_with("typing.")) {
        return !runs_examples && !reason.key.starts_with("typing.unresolved_imports");
    }
    return true;
}

/// A syntax error hides all else in its file.
bool went_unchecked(const FindingRecord& record, const Report& report) {
    const std::string& path = record.path;
    const auto covers = [&](const checks::NotChecked& entry) {
        return (entry.path.empty() || entry.path == path) && may_hide(entry.reason, record.rule);
    };
    const auto breaks = [&](const Finding& finding) {
        return finding.path == path && finding.message.key == "source.syntax_error";
    };
    return std::ranges::any_of(report.not_checked, covers) || std::ranges::any_of(report.findings, breaks);
}

bool moved_with_its_file(const FindingRecord& record, const Report& report) {
    const checks::Message message = checks::read_finding(record.finding).value_or(Finding{}).message;
    return !was_read(record.path, report) &&
           std::ranges::any_of(report.findings, [&](const Finding& finding) {
               return finding.path != record.path && finding.rule == record.rule &&
                      finding.message == message;
           });
}

/// An example stops at an exception, so a wrong output that a new one replaces may never have been reached.
bool cut_off_by_exception(const FindingRecord& record, const std::vector<FindingRecord>& known,
                          const Report& report) {
    const std::string symbol = checks::read_finding(record.finding).value_or(Finding{}).symbol;
    return record.rule == "wrong-output" && std::ranges::any_of(report.findings, [&](const Finding& finding) {
               return finding.rule == "example-raises" && finding.path == record.path &&
                      finding.symbol == symbol &&
                      !std::ranges::contains(known, finding.id, &FindingRecord::id);
           });
}

FindingStatus status_when_missing(const FindingRecord& record, const std::vector<FindingRecord>& known,
                                  const Report& report, const checks::Settings& settings) {
    const checks::PathFilter filter({}, settings.exclude);
    if (!is_switched_on(record.rule, settings) || !filter.admits(record.path) ||
        std::ranges::contains(report.preexisting, record.id, &Finding::id)) {
        return FindingStatus::Withdrawn;
    }
    if (went_unchecked(record, report)) {
        return FindingStatus::Open;
    }
    const bool fixed = record.seen_head != report.head && !moved_with_its_file(record, report) &&
                       !cut_off_by_exception(record, known, report);
    return fixed ? FindingStatus::Fixed : FindingStatus::Withdrawn;
}

bool says_the_same(const Finding& one, const Finding& other) {
    return std::tie(one.rule, one.path, one.symbol, one.message) ==
           std::tie(other.rule, other.path, other.symbol, other.message);
}

/// What a finding says, less the line numbers that move with every edit.
std::string gist_of(const Finding& finding) {
    static const RE2 kLineNumber(R"((\.\w+:|, line )\d+)");
    std::string text = checks::serialise(finding.message);
    RE2::GlobalReplace(&text, kLineNumber, "");
    return text;
}

}  // namespace

void part_from_dismissed(const std::vector<FindingRecord>& known, const std::set<std::string>& dismissed,
                         std::vector<Finding>& findings) {
    for (Finding& finding : findings) {
        const auto record = std::ranges::find(known, finding.id, &FindingRecord::id);
        if (record == known.end() || !dismissed.contains(finding.id)) continue;
        const auto was = checks::read_finding(record->finding);
        if (was && gist_of(*was) != gist_of(finding))
            finding.id = checks::digest({finding.id, gist_of(finding)});
    }
}

void keep_ids(const std::vector<FindingRecord>& known, std::vector<Finding>& findings) {
    std::map<std::string, Finding> earlier;
    for (const FindingRecord& record : known)
        earlier.emplace(record.id, checks::read_finding(record.finding).value_or(Finding{}));
    const auto has_own_id = [&](const Finding& finding) {
        return earlier.contains(finding.id) && says_the_same(earlier.at(finding.id), finding);
    };
    for (const auto& [id, was] : earlier) {
        const auto holder = std::ranges::find(findings, id, &Finding::id);
        if (holder != findings.end() && has_own_id(*holder)) continue;
        const auto moved = std::ranges::find_if(findings, [&](const Finding& finding) {
            return says_the_same(was, finding) && !has_own_id(finding);
        });
        if (moved == findings.end()) continue;
        if (holder != findings.end()) {
            std::swap(holder->id, moved->id);
        } else if (earlier.contains(moved->id)) {
            moved->id = id;
        }
    }
}

std::vector<FindingRecord> changes_after(const std::vector<FindingRecord>& known, const Report& report,
                                         const checks::Settings& settings) {
    std::map<std::string, FindingRecord> missing;
    for (const FindingRecord& record : known) {
        missing.emplace(record.id, record);
    }
    std::vector<FindingRecord> changes;
    for (const Finding& finding : report.findings) {
        const auto earlier = missing.extract(finding.id);
        changes.push_back(found_again(earlier ? earlier.mapped() : FindingRecord{}, finding, report.head));
    }
    for (auto& [id, record] : missing) {
        if (record.status != FindingStatus::Open) {
            continue;
        }
        record.status = status_when_missing(record, known, report, settings);
        if (record.status != FindingStatus::Open) {
            record.status_head = report.head;
            changes.push_back(std::move(record));
        }
    }
    return changes;
}

}  // namespace docent::review
