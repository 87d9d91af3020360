// What `review` and `audit` share: their options, the run, and the exit status.
#pragma once

#include <filesystem>
#include <iostream>
#include <string>
#include <vector>

#include <unistd.h>

#include "checks/engine/engine.hpp"
#include "checks/model/report.hpp"
#include "checks/model/request.hpp"
#include "service/cli/review/progress_line.hpp"
#include "service/cli/subcommand.hpp"
#include "service/config/repository.hpp"
#include "service/messages/messages.hpp"

namespace docent::cli {

struct LocalRun {
    checks::Request request;
    checks::Host host;              ///< Its repository is the top of the checkout.
    messages::Languages languages;  ///< The repository's, for text that goes to GitHub.
};

/// --repo, --config, --goal and --python.
[[nodiscard]] std::vector<Option> local_run_options();

[[nodiscard]] checks::Result<LocalRun> prepare(const Arguments& arguments);
/// For a repository and a configuration that no option names.
[[nodiscard]] LocalRun prepare(const Arguments& arguments, const std::filesystem::path& top,
                               const config::RepositoryConfig& config);

/// Limits the run to the arguments named "path".
[[nodiscard]] checks::Result<LocalRun> with_paths(LocalRun run, const Arguments& arguments);

[[nodiscard]] checks::Observer begin_run(const LocalRun& run, ProgressLine& line);

/// Shows progress on standard error once the work takes long.
auto with_progress(const LocalRun& run, const auto& work) {
    ProgressLine line(std::cerr, isatty(STDERR_FILENO) != 0);
    return work(begin_run(run, line));
}

[[nodiscard]] checks::Result<checks::Report> run_with_progress(const LocalRun& run);

/// Prints the report as text, json, sarif or github, and returns the exit status.
[[nodiscard]] int print_report(const checks::Report& report, const LocalRun& run, const std::string& format);

/// Prints the failure, and returns the exit status.
[[nodiscard]] int print_failure(const checks::Failure& failure);

}  // namespace docent::cli
