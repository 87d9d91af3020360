#include "service/cli/review/audit.hpp"

#include <algorithm>
#include <iostream>

#include "checks/engine/census.hpp"
#include "checks/project/path_filter.hpp"
#include "service/cli/review/board_format.hpp"
#include "service/cli/review/local_run.hpp"

namespace docent::cli {

namespace {

/// Nobody imports these, so they have no public API. One that a given path leads into is kept.
void leave_out_tests_and_scripts(checks::Request& request) {
    for (const std::string& glob : checks::tests_and_scripts()) {
        const checks::PathFilter filter({}, {glob});
        if (std::ranges::all_of(request.paths, [&](const std::string& path) { return filter.admits(path); }))
            request.settings.exclude.emplace_back(glob);
    }
}

/// What the evidence settles in the files that lack annotations. Tests that cannot run only make tasks
/// harder.
std::optional<checks::Annotated> survey(const checks::Report& report, const LocalRun& run) {
    checks::Request request = run.request;
    request.paths.clear();
    for (const checks::FileProgress& file : report.files) {
        if (!file.unannotated.empty()) request.paths.push_back(file.path);
    }
    const checks::Goal goal = request.settings.goal;
    if (request.paths.empty() || (goal != checks::Goal::None && goal != checks::Goal::Annotations))
        return std::nullopt;
    auto found = with_progress(run, [&](const checks::Observer& observer) {
        return checks::annotate(request, run.host, observer, checks::Effort::Survey);
    });
    return std::move(found).value_or({});
}

int print_board(const checks::Report& report, const LocalRun& run) {
    std::cout << format_board(report, run.request.settings.goal, survey(report, run), run.languages);
    for (const auto& [path, reason] : report.not_checked) {
        std::cerr << messages::plain({"audit.left_out", {{"path", path.empty() ? "." : path}}},
                                     terminal_language())
                  << ' ' << messages::plain(reason, terminal_language()) << '\n';
    }
    return report.not_checked.empty() ? kExitOk : kExitNotChecked;
}

int audit(const Arguments& arguments) {
    auto run = prepare(arguments).and_then(
        [&](LocalRun prepared) { return with_paths(std::move(prepared), arguments); });
    if (!run) return print_failure(run.error());
    run->request.mode = checks::Mode::Audit;
    run->request.since = arguments.value("--since").value_or("");
    const std::string format = arguments.value("--format").value_or("text");
    if (format == "board") {
        checks::make_census(run->request);
        leave_out_tests_and_scripts(run->request);
    }
    const auto report = run_with_progress(*run);
    if (!report) return print_failure(report.error());
    return format == "board" ? print_board(*report, *run) : print_report(*report, *run, format);
}

}  // namespace

Subcommand audit_subcommand() {
    auto options = local_run_options();
    options.append_range(std::vector<Option>{
        {.name = "--format", .help = "usage.format", .choices = {"text", "json", "sarif", "board"}},
        {"--since", "usage.audit.since"},
        {"path", "usage.audit.path", Option::Takes::Many}});
    return {"audit", "usage.audit", std::move(options), audit};
}

}  // namespace docent::cli
