// How a project runs its type checkers.
#include <algorithm>

#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "checks/project/command_line.hpp"
#include "checks/project/commands/paths.hpp"

namespace docent::checks {

namespace {

using Checker = CheckerRun::Tool;

struct CheckerSyntax {
    Checker tool;
    RE2 programs;
    RE2 with_value;
    std::vector<const char*> include_keys;
    std::vector<const char*> exclude_keys;  ///< Of globs. mypy's are regular expressions.
};

const std::array<CheckerSyntax, 4>& checker_syntaxes() {
    static const std::array<CheckerSyntax, 4> kSyntaxes{{
        {Checker::Mypy,
         "mypy",
         R"(-[pmcOn]|--(?:package|module|command|config(?:-file)?|python-(?:version|executable)|platform|exclude|)"
         R"(follow-imports|always-\w+|(?:en|dis)able-(?:error-code|incomplete-feature)|cache-dir|[\w-]+-report|)"
         R"(junit-\w+|custom-[\w-]+|output|num-workers|untyped-calls-exclude|deprecated-calls-exclude))",
         {"files"},
         {}},
        {Checker::Pyright,
         "(?:based)?pyright",
         R"(-[ptv]|--(?:project|python(?:version|platform|path)|typeshedpath|venvpath|level|verifytypes|createstub))",
         {"include"},
         {"exclude", "ignore"}},
        {Checker::Pyrefly,
         "pyrefly",
         R"(-[coj]|--(?:config|project-excludes|python-[\w-]+|search-path|site-package-path|output(?:-format)?|)"
         R"(conda-environment|baseline|min-severity|threads|color|preset|error|warn|ignore))",
         {"project-includes", "project_includes"},
         {"project-excludes", "project_excludes"}},
        {Checker::Ty,
         "ty",
         R"(-c|--(?:config(?:-file)?|project|python(?:-version|-platform)?|venv|typeshed|extra-search-path|)"
         R"(output-format|color|exclude|error|warn|ignore))",
         {"src/include"},
         {"src/exclude"}},
    }};
    return kSyntaxes;
}

/// Completes the scope from the settings. mypy reads paths from where it runs, the others from the file.
void apply_checker_settings(CheckerRun& run, const CheckerSyntax& syntax, const ToolSettings& settings,
                            const Words& excluded, const Survey& survey) {
    const bool is_mypy = run.tool == Checker::Mypy;
    const std::string home = is_mypy || settings.file.empty() ? run.folder : folder_of(settings.file);
    const auto paths_at = [&](const char* key) {
        Words paths;
        for (const std::string& written : texts_of(settings[key], ",\n")) {
            const std::string filled = absl::StrReplaceAll(
                written, {{"$MYPY_CONFIG_FILE_DIR", joined(kRepositoryMount, folder_of(settings.file))}});
            if (auto path = path_from(home, filled)) paths.push_back(*std::move(path));
        }
        return paths;
    };
    run.config = settings.file;
    if (!run.scope.is_stated()) {
        for (const char* key : syntax.include_keys) {
            for (const std::string& path : paths_at(key)) run.scope.add(path);
        }
        for (const char* key : {"packages", "modules"}) {
            for (const std::string& name : texts_of(settings[key], ",\n")) {
                if (const auto path = survey.module_named(name)) run.scope.add(*path);
            }
        }
    }
    if (!run.scope.is_stated()) run.scope.add(home, false);
    for (const char* key : syntax.exclude_keys) {
        for (const std::string& path : paths_at(key)) run.scope.leave_out(path);
    }
    Words patterns = excluded;
    if (is_mypy && settings["exclude"].is_string()) patterns.push_back(text_of(settings["exclude"]));
    if (is_mypy && settings["exclude"].is_array()) patterns.append_range(texts_of(settings["exclude"]));
    for (const std::string& pattern : patterns) {
        if (!is_mypy) {
            run.scope.leave_out(joined(run.folder, pattern));
        } else if (!pattern.empty() && !run.scope.leave_out_matches(
                                           std::string(absl::StripAsciiWhitespace(pattern)), run.folder)) {
            run.standing = Standing::Advisory;
        }
    }
}

/// No checker enters a folder such as `.github` unless it is sent there.
void leave_out_hidden(CheckerRun& run) {
    static const RE2 kHidden(R"((^|/)\.[^/.])");
    if (std::ranges::none_of(run.scope.paths(),
                             [](const std::string& path) { return RE2::PartialMatch(path, kHidden); }))
        run.scope.leave_out_matches(R"((^|/)\.[^/]+/)", run.folder);
}

/// None unless the file installs the project with pip alone, and takes no list of packages from elsewhere.
std::set<std::string> extras_left_out(const std::string& source, const Subproject& project,
                                      const Survey& survey) {
    static const RE2 kOwn(R"(\./?(?:\[(.*)\])?)");
    static const RE2 kList(R"(-r.*|--(requirement|group|extra|all-extras).*|.*\$\{.*)");
    static const RE2 kName(R"((\w[\w.-]*))");
    static const RE2 kOtherInstaller(R"(\b(uv|poetry|pdm|hatch|tox|nox|conda|mamba|micromamba|pixi|make)\b)");
    if (RE2::PartialMatch(survey.documents.text(source), kOtherInstaller)) return {};
    std::set<std::string> left_out(std::from_range, project.extras | std::views::values | std::views::join);
    Words installed = project.dependencies.value_or(Words{});
    bool installs_it = false;
    for (const Command& command : survey.commands.all()) {
        if (command.source != source || !command.words.front().starts_with("pip") ||
            !std::ranges::contains(command.words, "install"))
            continue;
        for (std::string_view word : command.words) {
            if (RE2::FullMatch(word, kList)) return {};
            if (std::string named; RE2::FullMatch(word, kOwn, &named)) {
                installs_it = true;
                for (const std::string& extra : texts_of(named, ",")) {
                    const auto found = project.extras.find(distribution_name(extra));
                    if (found != project.extras.end()) installed.append_range(found->second);
                }
            } else if (RE2::Consume(&word, kName, &named)) {
                installed.push_back(distribution_name(named));
            }
        }
    }
    // An extra that names the project brings other extras.
    if (!installs_it || std::ranges::contains(installed, project.name)) return {};
    for (const std::string& name : installed) left_out.erase(name);
    return left_out;
}

std::optional<CheckerRun> checker_run_of(const Command& command, const CheckerSyntax& syntax,
                                         const Survey& survey) {
    const Checker tool = syntax.tool;
    std::span words = std::span(command.words).subspan(1);
    if (tool == Checker::Pyrefly || tool == Checker::Ty) {
        if (words.empty() || words.front() != "check") return std::nullopt;
        words = words.subspan(1);
    }
    CommandLine line(words, syntax.with_value);
    if (line.has(
            {"--version", "-V", "--help", "-h", "--verifytypes", "--createstub", "--watch", "--command"}) ||
        (tool == Checker::Mypy && line.has({"-c"}))) {
        return std::nullopt;
    }
    const Words modules = tool == Checker::Mypy ? line.take({"-p", "--package", "-m", "--module"}) : Words{};
    const Words named = tool == Checker::Ty
                            ? line.take({"--config-file", "--project"})
                            : line.take({"--config-file", "--config", "-c", "--project", "-p"});
    CheckerRun run;
    run.tool = tool;
    if (!place_run(run, command, line.operands, modules, survey)) return std::nullopt;
    if (command.hook) run.isolated_with = command.hook->isolated_with;
    run.goes_without =
        extras_left_out(command.source, survey.layout.subproject_of(command.folder + "/"), survey);
    if (line.has({"--exit-zero"})) run.standing = Standing::Advisory;
    run.flags = line.flags();

    const auto file = named.empty() ? std::nullopt : survey.path_named(command.folder, named.back());
    ToolSettings settings = file ? settings_from(survey.documents, name_of(tool), *file)
                                 : settings_above(survey.documents, name_of(tool), command.folder);
    // pre-commit names each file, and mypy checks a named file whatever its `exclude` says.
    if (command.hook && command.hook->passes_files && tool == Checker::Mypy && settings.values.is_object())
        settings.values.erase("exclude");
    apply_checker_settings(run, syntax, settings, line.values({"--exclude", "--project-excludes"}), survey);
    if (!command.hook || !command.hook->passes_files) leave_out_hidden(run);
    return run;
}

}  // namespace

std::vector<CheckerRun> read_checkers(const Survey& survey) {
    std::vector<CheckerRun> runs;
    for (const CheckerSyntax& syntax : checker_syntaxes()) {
        std::vector<CheckerRun> found;
        bool is_called = false;
        for (const Command& command : survey.commands.all()) {
            if (!RE2::FullMatch(command.words.front(), syntax.programs)) continue;
            auto run = checker_run_of(command, syntax, survey);
            if (!run) continue;
            // A recipe that nothing calls is often a stricter check than the project passes.
            is_called |= !command.uncalled && command.folder.empty();
            if (command.uncalled && is_called) run->standing = Standing::Advisory;
            found.push_back(*std::move(run));
        }
        for (const Subproject& subproject : survey.layout.subprojects) {
            const ToolSettings settings =
                settings_in(survey.documents, name_of(syntax.tool), subproject.folder);
            if (settings.file.empty() || std::ranges::contains(found, settings.file, &ToolRun::config))
                continue;
            CheckerRun run;
            run.tool = syntax.tool;
            run.source = settings.file;
            run.folder = subproject.folder;
            run.standing = survey.standing_of_settings(name_of(syntax.tool));
            apply_checker_settings(run, syntax, settings, {}, survey);
            leave_out_hidden(run);
            found.push_back(std::move(run));
        }
        runs.append_range(std::move(found));
    }
    return runs;
}

}  // namespace docent::checks
