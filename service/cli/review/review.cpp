#include "service/cli/review/review.hpp"

#include <iostream>

#include "service/cli/review/apply_fixes.hpp"
#include "service/cli/review/local_run.hpp"

namespace docent::cli {

namespace {

/// A fix that gave way to another, or a flaw that one uncovered, needs a further pass.
constexpr int kMaxFixPasses = 4;

/// Applies fixes until none is offered, and returns the report on what is left.
checks::Result<checks::Report> fix_all(checks::Result<checks::Report> report, LocalRun& run) {
    int total = 0;
    for (int pass = 0; report && pass < kMaxFixPasses; ++pass) {
        const auto fixed = apply_fixes(*report, run.host.repository);
        if (!fixed) return std::unexpected(fixed.error());
        if (*fixed == 0) break;
        total += *fixed;
        run.request.base = report->base;
        // The working tree may hold files that are no part of that revision.
        if (std::exchange(run.request.head, std::nullopt)) {
            run.request.paths.append_range(report->files |
                                           std::views::transform(&checks::FileProgress::path));
            run.request.paths.append_range(report->findings | std::views::transform(&checks::Finding::path));
        }
        report = run_with_progress(run);
    }
    if (report)
        std::cerr << messages::plain({"cli.fixed", {{"count", std::to_string(total)}}}, terminal_language())
                  << '\n';
    return report;
}

int review(const Arguments& arguments) {
    auto run = prepare(arguments);
    if (!run) return print_failure(run.error());
    run->request.base = arguments.value("--base").value_or("");
    run->request.head = arguments.value("--head");
    auto report = run_with_progress(*run);
    if (arguments.has("--fix")) report = fix_all(std::move(report), *run);
    if (!report) return print_failure(report.error());
    return print_report(*report, *run, arguments.value("--format").value_or("text"));
}

}  // namespace

Subcommand review_subcommand() {
    auto options = local_run_options();
    options.append_range(std::vector<Option>{
        {"--base", "usage.review.base"},
        {"--head", "usage.review.head"},
        {.name = "--format", .help = "usage.format", .choices = {"text", "json", "sarif", "github"}},
        {"--allow-new-dependencies", "usage.review.allow-new-dependencies", Option::Takes::Nothing},
        {"--fix", "usage.review.fix", Option::Takes::Nothing}});
    return {"review", "usage.review", std::move(options), review};
}

}  // namespace docent::cli
