#include "checks/examples/conventions.hpp"

#include <algorithm>
#include <array>

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include "checks/examples/statements.hpp"
#include "checks/model/preset.hpp"

namespace docent::checks::examples {
namespace {

constexpr std::size_t kFilesPerFolder = 24;
constexpr std::array kPytestFiles = {"pytest.ini",     ".pytest.ini", "pytest.toml",
                                     "pyproject.toml", "tox.ini",     "setup.cfg"};
constexpr std::array kScripts = {".travis.yml", ".gitlab-ci.yml", ".circleci/config.yml", "Makefile",
                                 "noxfile.py",  "justfile",       "run_doctests.sh",      "run_tests.py"};

Conventions from_settings(const Settings& settings) {
    const ExampleSettings& given = settings.examples;
    const PresetValues& preset = values_of(settings.preset);
    const auto chosen = [&](auto key) { return given.*key ? given.*key : preset.examples.*key; };
    Conventions result{
        .timeout = given.timeout,
        .setup = given.setup.value_or(""),
        .code_blocks_only = chosen(&ExampleSettings::code_blocks_only).value_or(false),
        .module_globals = chosen(&ExampleSettings::module_globals).value_or(true),
        .ignore_whitespace = chosen(&ExampleSettings::ignore_whitespace).value_or(false),
        .bad_statements = chosen(&ExampleSettings::bad_statements).value_or(false),
    };
    if (!given.setup) result.preamble = preset.preamble;
    result.round_digits = chosen(&ExampleSettings::round_digits);
    if (const auto banned = chosen(&ExampleSettings::forbidden_imports)) result.forbidden_imports = *banned;
    if (const auto rewrites = chosen(&ExampleSettings::rewrites)) result.rewrites = *rewrites;
    return result;
}

/// The files' text in one piece, without lines that are commented out.
template <typename Paths>
std::string read_all(const Snapshot& files, const Paths& paths) {
    static const RE2 commented(R"((?m)^\s*[#;].*$)");
    std::string text;
    for (const auto& path : paths) text += files.read(path).value_or("") + '\n';
    RE2::GlobalReplace(&text, commented, "");
    return text;
}

/// A few files of one folder, those with "doc" in their name first.
std::vector<std::string> some_of(const Snapshot& files, const std::string& folder, std::string_view ending) {
    std::vector<std::string> paths;
    for (const std::string& name : files.list(folder)) {
        if (name.ends_with(ending)) paths.push_back(folder + '/' + name);
    }
    std::ranges::stable_partition(paths, [](const std::string& path) { return path.contains("doc"); });
    paths.resize(std::min(paths.size(), kFilesPerFolder));
    return paths;
}

std::vector<std::string> matches(std::string_view text, const RE2& pattern) {
    std::vector<std::string> found;
    for (std::string match; RE2::FindAndConsume(&text, pattern, &match);) found.push_back(match);
    return found;
}

std::vector<std::string> flags_in(std::string_view text) {
    static const RE2 flag(R"(\b(ELLIPSIS|NORMALIZE_WHITESPACE|IGNORE_EXCEPTION_DETAIL|IGNORE_WHITESPACE|)"
                          R"(IGNORE_WANT|DONT_ACCEPT_\w+|ALLOW_UNICODE|ALLOW_BYTES|NUMBER|FLOAT_CMP)\b)");
    return matches(text, flag);
}

/// Test modules that hand docstrings to the standard library themselves.
std::string suites_in(const Snapshot& files) {
    std::string suites;
    for (const char* folder : {"tests", "test"}) {
        for (const std::string& path : some_of(files, folder, ".py")) {
            const std::string text = files.read(path).value_or("");
            if (text.contains("DocTestSuite(") || text.contains("doctest.testmod(")) suites += text;
        }
    }
    return suites;
}

tools::RunnerPtr read_xdoctest(const std::string& commands) {
    static const RE2 google(R"(style[= ]+["']?google)");
    static const RE2 options(R"((?:--xdoctest-options|--xdoc-options|(?m:^options))\s*=(.*))");
    std::vector<std::string> flags;
    for (const std::string& given : matches(commands, options))
        flags.append_range(flags_in(absl::AsciiStrToUpper(given)));
    return tools::xdoctest(flags, RE2::PartialMatch(commands, google));
}

void read_doctest(const Snapshot& files, const std::string& commands, Conventions& conventions) {
    static const RE2 option_flags(R"(doctest_optionflags\s*=\s*(\[[^\]]*\]|.*(?:\n[ \t]+\S.*)*))");
    static const RE2 by_pytest(R"(--doctest-modules|--doctest-plus|doctest_plus)");
    static const RE2 by_others(R"(--with-doctest|with-doctest\s*=|-m doctest\b(?:.*)|--doctest-options.*)");
    static const RE2 other_options(R"((?:-m doctest\b|doctest-options)(.*))");
    static const RE2 tolerant(R"(scipy[-_]doctest|doctest[-_]?plus)");
    static const RE2 own_names(R"(globs\s*=|setUp\s*=)");
    const std::vector<std::string> configured = matches(commands, option_flags);
    std::vector<std::string> flags;
    if (!configured.empty()) {
        flags = flags_in(configured.front());
    } else if (RE2::PartialMatch(commands, by_pytest)) {
        flags = {"ELLIPSIS"};
    } else if (RE2::PartialMatch(commands, by_others)) {
        for (const std::string& given : matches(commands, other_options)) {
            flags.append_range(flags_in(given));
        }
    } else if (const std::string suites = suites_in(files); !suites.empty()) {
        flags = flags_in(suites);
        conventions.supplies_names = RE2::PartialMatch(suites, own_names);
    } else {
        return;
    }
    if (RE2::PartialMatch(commands, tolerant)) {
        flags.append_range(std::array{"ELLIPSIS", "NORMALIZE_WHITESPACE", "FLOAT_CMP"});
    }
    conventions.runner = tools::doctest(flags);
    conventions.guessed = false;
}

std::optional<bool> is_run_by_pytest(const std::string& commands) {
    static const RE2 by_pytest(R"(--xdoc|--doctest-modules|--doctest-plus|doctest_(?:plus|optionflags))");
    static const RE2 by_others(R"(with-doctest|-m x?doctest\b|(?m:^[\s-]*(?:run: *)?xdoctest +[\w$.]))");
    if (RE2::PartialMatch(commands, by_pytest)) return true;
    if (RE2::PartialMatch(commands, by_others)) return false;
    return std::nullopt;
}

std::string sphinx_setup(const Snapshot& files) {
    static const RE2 global_setup(
        R"re((?s)doctest_global_setup\s*=\s*r?(?:"""|'''|"|')\\?(.*?)(?:"""|'''|["']\n))re");
    std::string setup;
    const std::array paths = {"docs/conf.py", "doc/conf.py", "docs/source/conf.py", "doc/source/conf.py"};
    RE2::PartialMatch(read_all(files, paths), global_setup, &setup);
    return setup;
}

}  // namespace

tools::RunnerPtr Conventions::runner_for(const Block& block, std::string_view file) const {
    return guessed && (has_extended_syntax(block) || file.contains("# xdoctest:")) ? extended_runner : runner;
}

bool Conventions::ignores(std::string_view path) const {
    if (path == "setup.py" || path == "__main__.py" || path.ends_with("/__main__.py")) return true;
    return std::ranges::any_of(ignored, [file = std::string(path)](std::string_view given) {
        const std::string pattern(absl::StripSuffix(absl::StripPrefix(given, "./"), "/"));
        return fnmatch(pattern.c_str(), file.c_str(), FNM_LEADING_DIR) == 0;
    });
}

Conventions read_conventions(const Snapshot& files, const Settings& settings) {
    static const RE2 runs_xdoctest(
        R"(--xdoc|-m xdoctest|\[tool\.xdoctest\]|(?m:^[\s-]*(?:run: *)?xdoctest +[\w$.]))");
    static const RE2 ignored_path(R"(--ignore(?:-glob)?[= ]["']?([^\s"',]+))");
    static const RE2 ignored_file(R"(--ignore[= ]["']?([^\s"',]+\.py)\b)");
    Conventions conventions = from_settings(settings);
    const PresetValues& preset = values_of(settings.preset);
    const Dialect dialect =
        settings.examples.dialect == Dialect::Auto ? preset.examples.dialect : settings.examples.dialect;
    conventions.guessed = dialect == Dialect::Auto;
    if (!conventions.guessed)
        conventions.runner = dialect == Dialect::Doctest ? tools::doctest({}) : tools::xdoctest();
    if (preset.own_runner) return conventions;

    const std::string configuration = read_all(files, kPytestFiles);
    const std::string scripts =
        read_all(files, kScripts) + read_all(files, some_of(files, ".github/workflows", "ml"));
    const std::string commands = configuration + scripts;
    if (dialect == Dialect::Xdoctest || (conventions.guessed && RE2::PartialMatch(commands, runs_xdoctest))) {
        conventions.runner = conventions.extended_runner = read_xdoctest(commands);
        conventions.guessed = false;
    } else {
        read_doctest(files, commands, conventions);
    }
    conventions.by_pytest = is_run_by_pytest(commands);
    // A folder that one workflow leaves out is often the job of another.
    conventions.ignored = matches(configuration, ignored_path);
    conventions.ignored.append_range(matches(scripts, ignored_file));
    conventions.preamble = sphinx_setup(files);
    return conventions;
}

}  // namespace docent::checks::examples
