#include "service/cli/review/local_run.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include <absl/strings/str_split.h>
#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "checks/engine/engine.hpp"
#include "checks/model/goal.hpp"
#include "checks/model/package_source.hpp"
#include "checks/system/git/repository.hpp"
#include "checks/system/process/tools.hpp"
#include "checks/system/workspace/prune.hpp"
#include "checks/system/workspace/workspace.hpp"
#include "checks/tools/cuda/cuda.hpp"
#include "service/cli/review/board_format.hpp"
#include "service/cli/review/machine_formats.hpp"
#include "service/cli/review/progress_line.hpp"
#include "service/cli/review/sarif.hpp"
#include "service/cli/review/text_format.hpp"
#include "service/config/repository.hpp"

namespace docent::cli {

namespace {

namespace fs = std::filesystem;
using checks::Failure;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

fs::path cache_home() {
    if (fs::path configured = variable("XDG_CACHE_HOME"); configured.is_absolute()) return configured;
    if (const fs::path home = variable("HOME"); home.is_absolute()) return home / ".cache";
    return fs::temp_directory_path() / fmt::format("docent-{}", geteuid());
}

fs::path active_python() {
    for (const char* name : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
        const fs::path prefix = variable(name);
        if (!prefix.empty() && fs::exists(prefix / "bin/python")) return prefix / "bin/python";
    }
    return {};
}

std::string package_source() {
    const std::string setting = variable("DOCENT_PACKAGES");
    if (setting.empty()) return "pypi";
    std::error_code missing;
    const bool folder = !checks::package_source_of(setting) && fs::is_directory(setting, missing);
    return folder ? fs::absolute(setting).native() : setting;
}

/// A name that cannot be found is passed on as it is, for the engine to refuse.
fs::path executable_named(const std::string& name) {
    return checks::process::find_program(name).value_or(name);
}

checks::Result<config::RepositoryConfig> load_config(const Arguments& arguments, const fs::path& top) {
    const fs::path file = arguments.value("--config").value_or(top / config::kRepositoryConfigPath);
    if (!arguments.has("--config") && !fs::exists(file)) return {};
    return config::load_repository_config(file, checks::rule_names());
}

/// Measuring the cache takes a while, so it is done once a day at the most.
void prune_now_and_then(const fs::path& cache_dir) {
    constexpr std::uint64_t kBudget = 20ULL << 30;
    const fs::path stamp = cache_dir / "pruned";
    std::error_code missing;
    const auto last = fs::last_write_time(stamp, missing);
    if (!missing && fs::file_time_type::clock::now() - last < std::chrono::days(1)) return;
    if (!(std::ofstream(stamp) << '\n')) return;
    std::ignore = checks::prune({.cache_dir = cache_dir, .bytes = kBudget});
}

/// A path is read from the current folder if that leads into the repository, else from the repository's top.
checks::Result<std::string> path_in(const fs::path& top, const std::string& given) {
    for (const fs::path& start : {fs::current_path(), top}) {
        std::error_code error;
        const fs::path relative = fs::canonical(start / given, error).lexically_relative(top);
        if (!error && *relative.begin() != "..") return relative == "." ? "" : relative.string();
    }
    return checks::fail(checks::Failure::Kind::User, "cli.no_path", {{"path", given}});
}

bool wants_colour() {
    if (!variable("NO_COLOR").empty()) return false;
    return !variable("FORCE_COLOR").empty() || (isatty(STDOUT_FILENO) != 0 && variable("TERM") != "dumb");
}

std::string as_text(const checks::Report& report, const LocalRun& run) {
    TextStyle style{.language = terminal_language(), .colour = wants_colour()};
    std::optional<checks::Snapshot> head;
    if (!report.findings.empty()) {
        if (const auto workspace = checks::open_workspace(run.request, run.host, {})) head = workspace->head;
    }
    return format_text(report, style,
                       [&](const std::string& path) { return head ? head->read(path) : std::nullopt; });
}

}  // namespace

std::vector<Option> local_run_options() {
    return {{"--repo", "usage.repo"},
            {"--config", "usage.config"},
            {.name = "--goal", .help = "usage.goal", .choices = {"annotations", "examples", "new-examples"}},
            {"--python", "usage.python"}};
}

checks::Result<LocalRun> prepare(const Arguments& arguments) {
    const auto repository = checks::git::Repository::open(arguments.value("--repo").value_or("."));
    if (!repository) return std::unexpected(repository.error());
    const fs::path& top = repository->top();
    const auto config = load_config(arguments, top);
    if (!config) return std::unexpected(config.error());
    return prepare(arguments, top, *config);
}

LocalRun prepare(const Arguments& arguments, const fs::path& top, const config::RepositoryConfig& config) {
    checks::Host host{
        .repository = top,
        .python = arguments.value("--python").transform(executable_named).value_or(active_python()),
        .cache_dir = cache_home() / "docent",
        .repository_key = top};
    const std::string capabilities = absl::AsciiStrToUpper(variable("DOCENT_CAPABILITIES"));
    host.capabilities = absl::StrSplit(capabilities, absl::ByAnyChar(", "), absl::SkipEmpty());
    if (const auto refused = checks::cuda::refuse_unproven_gpu(host.capabilities))
        std::cerr << "docent: " << messages::plain(*refused, terminal_language()) << '\n';
    checks::Request request{.settings = config.checks};
    request.settings.goal = checks::goals().at(arguments.value("--goal").value_or("none"));
    request.settings.new_dependencies.all = arguments.has("--allow-new-dependencies");
    if (arguments.value("--python").value_or(host.python.empty() ? config.environment : "") ==
        checks::kAutomaticEnvironment) {
        request.environment = checks::kAutomaticEnvironment;
        host.python.clear();
        host.packages = package_source();
    }
    return LocalRun{std::move(request), std::move(host), config.languages};
}

checks::Result<LocalRun> with_paths(LocalRun run, const Arguments& arguments) {
    for (const std::string& given : arguments.all("path")) {
        const auto path = path_in(run.host.repository, given);
        if (!path) return std::unexpected(path.error());
        run.request.paths.push_back(*path);
    }
    return run;
}

checks::Observer begin_run(const LocalRun& run, ProgressLine& line) {
    // Standard output is the report's alone.
    spdlog::set_default_logger(
        std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
    spdlog::cfg::load_env_levels("DOCENT_LOG_LEVEL");
    line.show(messages::plain({"progress.reading"}, terminal_language()));
    prune_now_and_then(run.host.cache_dir);
    return {.progress = [&line](const auto& step) { line.show(messages::plain(step, terminal_language())); }};
}

checks::Result<checks::Report> run_with_progress(const LocalRun& run) {
    return with_progress(
        run, [&](const checks::Observer& observer) { return checks::run(run.request, run.host, observer); });
}

int print_report(const checks::Report& report, const LocalRun& run, const std::string& format) {
    if (format == "json") {
        std::cout << format_json(report, run.languages.front());
    } else if (format == "sarif") {
        std::cout << format_sarif(report, run.languages.front());
    } else if (format == "github") {
        std::cout << format_github(report, run.languages);
    } else {
        std::cout << as_text(report, run)
                  << format_work_left(report, run.request.settings.goal, terminal_language());
    }
    if (std::ranges::contains(report.findings, checks::Severity::Error, &checks::Finding::severity))
        return kExitFailed;
    return report.not_checked.empty() ? kExitOk : kExitNotChecked;
}

int print_failure(const Failure& failure) {
    std::cerr << "docent: " << messages::plain(failure.message, terminal_language()) << '\n';
    return failure.kind == Failure::Kind::User ? kExitUsage : kExitNotChecked;
}

}  // namespace docent::cli
