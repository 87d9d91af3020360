#include "checks/engine/adoption.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/engine/rule_set.hpp"
#include "checks/examples/confinement.hpp"
#include "checks/examples/reply.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks {
namespace {

const rules::Rule* rule_of(const Finding& finding) {
    const auto rule = std::ranges::find(all_rules(), finding.rule, &rules::Rule::name);
    return rule == all_rules().end() ? nullptr : &*rule;
}

bool is_well_placed(const Finding& finding, const Change& change) {
    static const RE2 kDigest("[0-9a-f]{32}");
    static const RE2 kOutside(R"(^/|(^|/)\.\.?/|//|[\x00-\x1F])");
    constexpr int kMostLines = 10'000'000;
    const ChangedFile* file = change.find(finding.path);
    const LineRange whole{1, file != nullptr ? std::max(1, file->head->text().line_count()) : kMostLines};
    const auto is_sound = [](LineRange lines, LineRange within) {
        return lines.first <= lines.last && within.contains(lines.first) && within.contains(lines.last);
    };
    return RE2::FullMatch(finding.id, kDigest) && is_sound(finding.lines, whole) &&
           is_sound(finding.cause.value_or(LineRange{}), {1, kMostLines}) &&
           !RE2::PartialMatch(finding.path, kOutside) && (is_python(finding.path) || is_page(finding.path)) &&
           change.head->files().is_file(finding.path);
}

std::optional<Fix> confined_fix(const Finding& finding, const Analysis& analysis) {
    const ChangedFile* file = analysis.loaded.change.find(finding.path);
    if (!finding.fix || finding.fix->edits.empty() || file == nullptr) return std::nullopt;
    int last = 0;
    for (const Edit& edit : finding.fix->edits) {
        const auto holds_it = [&](const examples::Block& block) {
            return block.path == finding.path && examples::is_confined(edit, block, *file->head);
        };
        if (edit.lines.first <= std::exchange(last, edit.lines.last) ||
            std::ranges::none_of(analysis.catalogue.blocks, holds_it))
            return std::nullopt;
    }
    const Text& text = file->head->text();
    return Fix{finding.fix->edits,
               text.is_uniform_utf8() && !(text.has_bom() && finding.fix->edits.front().lines.first == 1)};
}

/// Those that are the CI's to make, and that these settings ask for.
std::vector<Finding> admitted(const std::vector<Finding>& offered, const Analysis& analysis, Report& report) {
    const Change& change = analysis.loaded.change;
    const PathFilter filter({}, change.settings.exclude);
    const NotChecked misplaced{"", {"examples.ci.misplaced"}};
    std::vector<Finding> kept;
    for (Finding finding : offered) {
        const rules::Rule* rule = rule_of(finding);
        if (rule == nullptr || !learns_from_runs(*rule) || !is_well_placed(finding, change)) {
            if (!std::ranges::contains(report.not_checked, misplaced))
                report.not_checked.push_back(misplaced);
        } else if (is_enabled(*rule, change.settings) && filter.admits(finding.path)) {
            finding.fix = confined_fix(finding, analysis);
            if (change.settings.severities.contains(finding.rule))
                finding.severity = change.settings.severities.at(finding.rule);
            kept.push_back(std::move(finding));
        }
    }
    return kept;
}

/// As between two rules here, except that an error gives way only to an error.
bool hides(const Finding& one, const Finding& other) {
    return one.path == other.path && one.lines.overlaps(other.lines) && one.severity <= other.severity &&
           std::ranges::contains(rule_of(one)->outranks, other.rule);
}

/// Fixes that were verified apart may not fit together. The graver finding keeps its own.
void drop_clashing_fixes(std::vector<Finding>& findings) {
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    std::set<Edit> taken;
    const auto clashes = [&](const Edit& edit) {
        return std::ranges::any_of(taken, [&](const Edit& other) {
            return other.path == edit.path && other.lines.overlaps(edit.lines) && other != edit;
        });
    };
    for (Finding& finding : findings) {
        if (finding.fix && std::ranges::any_of(finding.fix->edits, clashes)) finding.fix.reset();
        if (finding.fix) taken.insert_range(finding.fix->edits);
    }
}

void join_findings(std::vector<Finding>& own, std::vector<Finding> adopted) {
    for (Finding& finding : own) {
        const auto twin = std::ranges::find(adopted, finding.id, &Finding::id);
        if (twin == adopted.end()) continue;
        // What a run showed may have settled what the code alone leaves open.
        if (twin->severity < finding.severity) {
            finding.severity = twin->severity;
            finding.message = twin->message;
        }
        adopted.erase(twin);
    }
    const auto drop_hidden = [](std::vector<Finding>& some, const std::vector<Finding>& others) {
        std::erase_if(some, [&](const Finding& finding) {
            return std::ranges::any_of(others, [&](const Finding& other) { return hides(other, finding); });
        });
    };
    drop_hidden(adopted, own);
    drop_hidden(own, adopted);
    own.append_range(adopted);
    drop_clashing_fixes(own);
    std::ranges::stable_sort(own, {}, [](const Finding& each) { return std::tie(each.path, each.lines); });
}

/// An example that no job speaks of is not checked.
void adopt_outcomes(const ExampleCounts& counts, Analysis& analysis, Report& report) {
    using State = examples::Run::State;
    constexpr std::array kStates{State::NotChecked, State::Skipped, State::Passed, State::Failed};
    std::map<std::string_view, ExampleOutcome::State> states;
    for (const ExampleOutcome& outcome : counts.outcomes) states.emplace(outcome.id, outcome.state);
    std::set<std::string> unreported;
    for (const examples::Block& block : analysis.catalogue.blocks) {
        if (const auto state = states.find(block.id); state != states.end()) {
            analysis.examples.runs[block.id] =
                examples::idle_run(block, kStates.at(std::to_underlying(state->second)));
        } else if (block.selected() && block.enforced && !block.statements.empty()) {
            unreported.insert(block.path);
        }
    }
    const bool wanted = std::ranges::any_of(all_rules(), [&](const rules::Rule& rule) {
        return rule.needs.contains(Need::ExampleRuns) && is_enabled(rule, analysis.loaded.change.settings);
    });
    for (const std::string& path : wanted ? unreported : std::set<std::string>())
        report.not_checked.push_back({path, {"examples.ci.unreported"}});
    analysis.examples.counts = counts;
}

}  // namespace

void adopt(const Report& ci, Analysis& analysis, Report& report) {
    if (ci.base.empty()) return;
    if (ci.base != report.base) return report.not_checked.push_back({"", {"examples.ci.other_base"}});
    join_findings(report.findings, admitted(ci.findings, analysis, report));
    for (Finding& finding : admitted(ci.preexisting, analysis, report)) {
        finding.fix.reset();
        if (!std::ranges::contains(report.preexisting, finding.id, &Finding::id))
            report.preexisting.push_back(std::move(finding));
    }
    report.preexisting_total = std::max(
        {report.preexisting_total, ci.preexisting_total, static_cast<int>(report.preexisting.size())});
    adopt_outcomes(ci.examples, analysis, report);
}

}  // namespace docent::checks
