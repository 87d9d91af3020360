#include "checks/engine/matrix.hpp"

#include <algorithm>
#include <ranges>

#include "checks/examples/tally.hpp"
#include "checks/model/serialise.hpp"

namespace docent::checks {
namespace {

using OutcomeState = ExampleOutcome::State;
using OutcomesById = std::map<std::string, ExampleOutcome>;

/// Far more than a review can show.
constexpr std::size_t kMaxMergedEntries = 1000;

void merge_outcome(ExampleOutcome& known, const ExampleOutcome& other) {
    const bool both_skipped = known.state == OutcomeState::Skipped && other.state == OutcomeState::Skipped;
    const bool both_ran = known.state >= OutcomeState::Passed && other.state >= OutcomeState::Passed;
    if (!both_skipped && !both_ran) {
        if (other.state > known.state) known = other;
        return;
    }
    known.state = std::max(known.state, other.state);
    std::set<std::string> nowhere = known.lacking;
    std::erase_if(nowhere, [&](const std::string& name) { return !other.lacking.contains(name); });
    // Each job has a part of what it needs, and none has all.
    if (both_skipped && nowhere.empty() && !known.lacking.empty() && !other.lacking.empty()) {
        known.lacking.insert_range(other.lacking);
    } else {
        known.lacking = std::move(nowhere);
    }
}

OutcomesById merged_outcomes(const std::vector<Report>& jobs) {
    OutcomesById merged;
    for (const Report& job : jobs) {
        for (ExampleOutcome outcome : job.examples.outcomes) {
            outcome.ran.clear();
            const auto [known, is_new] = merged.try_emplace(outcome.id, outcome);
            if (!is_new) merge_outcome(known->second, outcome);
        }
    }
    return merged;
}

/// The files in which this job left examples unchecked, all of which others ran as far as it could have.
std::set<std::string> made_up_for(const Report& job, const OutcomesById& merged) {
    std::map<std::string, bool> covered;
    for (const ExampleOutcome& outcome : job.examples.outcomes) {
        if (outcome.state != OutcomeState::NotChecked) continue;
        const ExampleOutcome& best = merged.at(outcome.id);
        covered.try_emplace(outcome.path, true).first->second &=
            best.state >= OutcomeState::Passed && std::ranges::includes(outcome.lacking, best.lacking);
    }
    std::erase_if(covered, [](const auto& entry) { return !entry.second || entry.first.empty(); });
    return {std::from_range, std::views::keys(covered)};
}

std::vector<NotChecked> merged_gaps(const std::vector<Report>& jobs, const OutcomesById& outcomes) {
    std::vector<NotChecked> gaps;
    std::set<std::pair<std::string, std::string>> seen;
    for (const Report& job : jobs) {
        const std::set<std::string> covered = made_up_for(job, outcomes);
        for (const NotChecked& gap : job.not_checked) {
            if (gaps.size() < kMaxMergedEntries && !covered.contains(gap.path) &&
                seen.emplace(gap.path, serialise(gap.reason)).second)
                gaps.push_back(gap);
        }
    }
    return gaps;
}

/// Each id once, and as an error if it is one anywhere.
std::vector<Finding> merged_findings(const std::vector<Report>& jobs, std::vector<Finding> Report::* list,
                                     std::set<std::string>& ids) {
    std::vector<Finding> all;
    for (const Report& job : jobs) all.append_range(job.*list);
    std::ranges::stable_sort(all, {}, &Finding::severity);
    std::vector<Finding> merged;
    for (Finding& finding : all) {
        if (ids.insert(finding.id).second) merged.push_back(std::move(finding));
    }
    return merged;
}

/// Output that is right for one machine may be wrong for another.
void drop_disputed_fixes(std::vector<Finding>& findings, const Report& job) {
    std::set<std::pair<std::string_view, int>> ran;
    for (const ExampleOutcome& outcome : job.examples.outcomes) {
        for (const int line : outcome.ran) ran.emplace(outcome.path, line);
    }
    std::map<std::string_view, const Finding*> own;
    for (const Finding& finding : job.findings) own.emplace(finding.id, &finding);
    for (Finding& finding : findings) {
        const auto line = ran.lower_bound({finding.path, finding.lines.first});
        const bool ran_it =
            line != ran.end() && line->first == finding.path && finding.lines.contains(line->second);
        if (ran_it && (!own.contains(finding.id) || own.at(finding.id)->fix != finding.fix))
            finding.fix.reset();
    }
}

}  // namespace

Report merge_jobs(const std::vector<Report>& jobs) {
    const OutcomesById outcomes = merged_outcomes(jobs);
    std::set<std::string> ids;
    Report merged{.findings = merged_findings(jobs, &Report::findings, ids),
                  .preexisting = merged_findings(jobs, &Report::preexisting, ids),
                  .not_checked = merged_gaps(jobs, outcomes)};
    if (merged.findings.size() > kMaxMergedEntries) {
        merged.findings.resize(kMaxMergedEntries);
        merged.not_checked.push_back(
            {"", {"examples.ci.too_many_findings", {{"most", std::to_string(kMaxMergedEntries)}}}});
    }
    merged.preexisting.resize(std::min(merged.preexisting.size(), kMaxMergedEntries));
    for (const ExampleOutcome& outcome : std::views::values(outcomes))
        examples::tally(merged.examples, outcome);
    for (const Report& job : jobs) {
        drop_disputed_fixes(merged.findings, job);
        merged.examples.stood_in_for.insert_range(job.examples.stood_in_for);
        merged.preexisting_total = std::max(merged.preexisting_total, job.preexisting_total);
        if (!job.base.empty()) merged.base = merged.base.empty() || merged.base == job.base ? job.base : "?";
    }
    return merged;
}

}  // namespace docent::checks
