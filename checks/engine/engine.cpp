#include "checks/engine/engine.hpp"

#include <algorithm>

#include "checks/engine/adoption.hpp"
#include "checks/engine/brief.hpp"
#include "checks/engine/narrowing.hpp"
#include "checks/engine/progress.hpp"
#include "checks/engine/rule_set.hpp"
#include "checks/engine/session.hpp"
#include "checks/engine/verification.hpp"
#include "checks/model/digest.hpp"
#include "checks/project/environments/automatic.hpp"
#include "checks/project/pages.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/rules/examples/table.hpp"

namespace docent::checks {

namespace {

constexpr std::size_t kMaxPreexisting = 50;

void add_findings(Report& report, std::vector<Draft> drafts, const Settings& settings) {
    std::ranges::stable_sort(
        drafts, {}, [](const Draft& draft) { return std::tie(draft.finding.path, draft.finding.lines); });
    std::map<std::string, int> twins;
    for (Draft& draft : drafts) {
        draft.finding.id = digest({draft.key, std::to_string(twins[draft.key]++)});
        if (const auto chosen = settings.severities.find(draft.finding.rule);
            chosen != settings.severities.end())
            draft.finding.severity = chosen->second;
        (draft.preexisting ? report.preexisting : report.findings).push_back(std::move(draft.finding));
    }
    report.preexisting_total = static_cast<int>(report.preexisting.size());
    report.preexisting.resize(std::min(report.preexisting.size(), kMaxPreexisting));
}

Result<void> judge(Report& report, Workspace workspace, const Runtime& runtime) {
    auto narrowed = paths_to_audit(runtime);
    if (!narrowed) return std::unexpected(narrowed.error());
    report.audited = *std::move(narrowed);
    if (report.audited)
        std::erase_if(workspace.changes,
                      [&](const PathChange& each) { return !report.audited->contains(each.path); });
    auto loaded = load_change(workspace, runtime);
    if (!loaded) return std::unexpected(loaded.error());
    runtime.progress({"progress.checking", {{"count", std::to_string(loaded->change.files.size())}}});
    Analysis analysis = analyse(*std::move(loaded), runtime, nullptr);
    if (runtime.request.mode == Mode::Audit)
        reach::Record::update(analysis.loaded.change, analysis.catalogue, analysis.examples, runtime);
    add_findings(report, runtime.request.with_fixes ? verify_fixes(analysis, runtime) : analysis.drafts,
                 runtime.request.settings);
    if (runtime.request.ci_report) adopt(*runtime.request.ci_report, analysis, report);
    if (runtime.request.mode == Mode::Review) report.brief = brief_of(analysis);
    report.examples = analysis.examples.counts;
    for (const NotChecked& entry : analysis.not_checked) {
        if (!std::ranges::contains(report.not_checked, entry)) report.not_checked.push_back(entry);
    }
    report.files = progress_of(analysis);
    return {};
}

bool concerns_python(const Workspace& workspace, const Request& request) {
    const PathFilter filter(request.paths, request.settings.exclude);
    const auto counts = [&](const std::string& path) { return is_python(path) && filter.admits(path); };
    return std::ranges::any_of(workspace.changes, [&](const PathChange& change) {
        return counts(change.path) || counts(change.base_path) ||
               (filter.admits(change.path) && may_show_code(workspace.head, change.path));
    });
}

}  // namespace

Result<void> in_session(const Request& request, const Host& host, const Observer& observer,
                        const Workspace& workspace, Report& report,
                        const std::function<Result<void>(const Runtime&)>& work) {
    std::mutex progress_mutex;
    const auto progress = [&](const Message& message) {
        const std::scoped_lock lock(progress_mutex);
        if (observer.progress) observer.progress(message);
    };
    const Cache cache(host);
    const auto ready =
        environments::with_environment(request, host, workspace, report, observer.stop, progress);
    return ready.and_then(find_pythons).and_then([&](const Pythons& pythons) {
        Parser parser(pythons, observer.stop);
        return work({request, *ready, pythons, parser, cache, observer.stop, progress});
    });
}

Result<Report> run(const Request& request, const Host& host, const Observer& observer) {
    const auto workspace = open_workspace(request, host, observer.stop);
    if (!workspace) return std::unexpected(workspace.error());
    Report report{.base = workspace->base_commit, .head = workspace->head_commit};
    if (request.ci_report) report.not_checked = request.ci_report->not_checked;
    Result<void> judged;
    if (concerns_python(*workspace, request)) {
        judged = in_session(request, host, observer, *workspace, report,
                            [&](const Runtime& runtime) { return judge(report, *workspace, runtime); });
    } else {
        environments::name_additions(request, host, *workspace, report, observer.stop);
    }
    if (observer.stop.stop_requested()) return fail(Failure::Kind::Cancelled, "engine.cancelled");
    if (!judged) {
        if (judged.error().kind != Failure::Kind::Ours) return std::unexpected(judged.error());
        report.not_checked.push_back({"", judged.error().message});
    }
    return report;
}

std::vector<RuleInfo> list_rules() {
    const auto example_rules = rules::example_rules();
    std::vector<RuleInfo> list;
    for (const rules::Rule& rule : all_rules()) {
        list.push_back({std::string(rule.name), rule.in_default_preset, rule.severity,
                        std::ranges::contains(example_rules, rule.name, &rules::Rule::name)});
    }
    return list;
}

std::vector<std::string> rule_names() {
    return {std::from_range, list_rules() | std::views::transform(&RuleInfo::name)};
}

}  // namespace docent::checks
