// How a project runs its examples.
#include <algorithm>

#include <absl/strings/str_replace.h>
#include <re2/re2.h>

#include "checks/project/command_line.hpp"
#include "checks/project/commands/paths.hpp"
#include "checks/project/path_filter.hpp"

namespace docent::checks {

namespace {

using Runner = ExampleRun::Tool;

constexpr std::size_t kTestFilesPerFolder = 48;

Words option_flags_in(std::string_view text) {
    static const RE2 kFlag(R"(\b(ELLIPSIS|NORMALIZE_WHITESPACE|IGNORE_(?:EXCEPTION_DETAIL|WHITESPACE|WANT)|)"
                           R"(DONT_ACCEPT_\w+|ALLOW_UNICODE|ALLOW_BYTES|NUMBER|FLOAT_CMP)\b)");
    Words flags;
    for (std::string flag; RE2::FindAndConsume(&text, kFlag, &flag);) {
        if (!std::ranges::contains(flags, flag)) flags.push_back(flag);
    }
    return flags;
}

Words option_flags_in(const Words& words) {
    return option_flags_in(absl::AsciiStrToUpper(absl::StrJoin(words, " ")));
}

std::string shown(const Document& value) {
    return value.dump(-1, ' ', false, Document::error_handler_t::replace);
}

ExampleRun run_of(Runner tool, const std::string& folder, const std::string& source, Standing standing) {
    ExampleRun run;
    run.tool = tool;
    run.folder = folder;
    run.source = source;
    run.standing = standing;
    return run;
}

class RunnerReader {
public:
    explicit RunnerReader(const Survey& survey) : survey_(survey), documents_(survey.documents) {}

    std::vector<ExampleRun> read() && {
        for (const Command& command : survey_.commands.all()) {
            const std::string& program = command.words.front();
            if (program == "pytest" || program == "py.test") read_pytest(command);
            if (program == "doctest" || program == "nosetests") read_doctest(command);
            if (program == "xdoctest") read_xdoctest(command);
            if (program == "sphinx-build" || program == "sphinx") read_sphinx(command);
        }
        for (const Subproject& subproject : survey_.layout.subprojects) read_settings(subproject.folder);
        // One run that has no examples is enough to show that pytest is used.
        std::vector<ExampleRun> kept;
        for (ExampleRun& run : runs_) {
            if (has_examples(run) || std::ranges::none_of(runs_, [&](const ExampleRun& other) {
                    return other.tool == run.tool && other.config == run.config &&
                           (has_examples(other) || &other > &run);
                })) {
                kept.push_back(run);
            }
        }
        return kept;
    }

private:
    static bool has_examples(const ExampleRun& run) { return run.docstrings || !run.pages.empty(); }

    [[nodiscard]] CommandLine pytest_line(std::span<const std::string> words,
                                          const std::string& folder) const {
        static const RE2 kWithValue(
            R"(-[kmpcnoWr]|--(?:ignore(?:-glob)?|deselect|rootdir|confcutdir|config-file|override-ini|basetemp|cov|)"
            R"(cov-config|junit-?xml|doctest-glob|text-file-format|xdoc(?:test)?-(?:options|style|global-exec|glob)))");
        const bool by_module = std::ranges::contains(words, "--pyargs");
        return {words, kWithValue, [&](const std::string& word) {
                    return is_known(word) && !word.contains('/') && !survey_.path_named(folder, word) &&
                           !(by_module && survey_.module_named(word));
                }};
    }

    void read_pytest(const Command& command, Standing at_best = Standing::Required) {
        CommandLine line = pytest_line(std::span(command.words).subspan(1), command.folder);
        if (line.has({"--version", "--help", "--collect-only", "--co"})) return;
        ExampleRun run;
        const Words modules = line.take({"--pyargs"}).empty() ? Words{} : line.operands;
        if (!place_run(run, command, line.operands, modules, survey_)) return;
        run.standing = std::max(run.standing, at_best);
        const Words named = line.take({"-c", "--config-file"});
        const auto file = named.empty() ? std::nullopt : survey_.path_named(run.folder, named.back());
        const Words& paths = run.scope.paths();
        ToolSettings settings =
            file ? settings_from(documents_, "pytest", *file)
                 : settings_above(documents_, "pytest", paths.size() == 1 ? paths[0] : run.folder);
        for (const std::string& given : line.values({"-o", "--override-ini"})) {
            const std::size_t sign = given.find('=');
            if (sign != std::string::npos && settings.values.is_object())
                settings.values[given.substr(0, sign)] = given.substr(sign + 1);
        }
        run.config = settings.file;
        run.flags = line.flags();
        if (!modules.empty() && !run.config.empty()) run.folder = folder_of(run.config);

        const Document& addopts = settings["addopts"];
        Words words = addopts.is_array() ? texts_of(addopts) : split_words(text_of(addopts));
        const CommandLine configured = pytest_line(words, run.folder);
        run.addopts = configured.flags();
        words.append_range(run.flags);
        const CommandLine all = pytest_line(words, run.folder);
        if (!run.scope.is_stated()) {
            const Words usual =
                configured.operands.empty() ? texts_of(settings["testpaths"], " \n") : configured.operands;
            for (const std::string& word : usual) {
                if (const auto path = survey_.path_named(folder_of(run.config), word)) run.scope.add(*path);
            }
        }
        if (!run.scope.is_stated()) run.scope.add(run.folder, false);
        choose_collectors(run, all, settings);
        if (has_examples(run)) leave_out_of_pytest(run, all, settings);
        runs_.push_back(std::move(run));
    }

    static void leave_out_of_pytest(ExampleRun& run, const CommandLine& line, const ToolSettings& settings) {
        for (const std::string& given : line.values({"--ignore", "--ignore-glob"})) {
            // pytest's star crosses folders.
            const auto path = path_from(run.folder, absl::StrReplaceAll(given, {{"**", "**"}, {"*", "**"}}));
            if (path && !path->empty()) run.scope.leave_out(*path);
        }
        for (const char* key : {"norecursedirs", "doctest_norecursedirs"}) {
            for (const std::string& glob : texts_of(settings[key], " \n")) {
                // pytest does enter a folder that it is given.
                const PathFilter filter({}, {glob});
                if (std::ranges::all_of(run.scope.paths(),
                                        [&](const auto& path) { return filter.admits(path); }))
                    run.scope.leave_out(joined(folder_of(run.config), "**/" + glob));
            }
        }
    }

    void choose_collectors(ExampleRun& run, const CommandLine& line, const ToolSettings& settings) const {
        const auto use = [&](bool is_on, const char* plugin, bool docstrings, const Words& pages) {
            if (!is_on) return;
            if (*plugin != 0 && !std::ranges::contains(run.plugins, plugin)) run.plugins.emplace_back(plugin);
            run.docstrings |= docstrings;
            run.pages.append_range(pages);
        };
        const auto is_enabled = [&](const char* key) {
            return settings[key] == "enabled" || is_true(settings[key]);
        };
        const bool modules = line.has({"--doctest-modules"});
        const bool plus =
            line.has({"--doctest-plus", "--doctest-only"}) || (is_enabled("doctest_plus") && !modules);
        const Words format = line.has({"--text-file-format"}) ? line.values({"--text-file-format"})
                                                              : texts_of(settings["text_file_format"]);
        const bool xdoctest = line.has({"--xdoctest", "--xdoc", "--xdoctest-modules"});
        use(true, "", modules, line.values({"--doctest-glob", "--xdoctest-glob"}));
        use(plus, "pytest_doctestplus", true, {});
        use(line.has({"--doctest-rst"}) || is_enabled("doctest_rst"), "pytest_doctestplus", false,
            {"*." + (format.empty() ? "rst" : format.back())});
        use(xdoctest, "xdoctest", true, {});
        use(line.has({"--doctest-docutils-modules"}), "pytest_doctest_docutils", true, {"*.rst", "*.md"});
        use(line.has({"--markdown-docs"}), "pytest_markdown_docs", true, {"*.md", "*.mdx"});
        use(line.has({"--codeblocks"}), "pytest_codeblocks", false, {"*.md"});
        // Being installed switches these on.
        use(has_examples(run) && (line.has({"--doctest-collect"}) || installs("scipy-doctest")),
            "scipy_doctest", false, {});
        use(has_examples(run) && installs("pytest-sphinx"), "pytest_sphinx", false, {});

        const Document& flags = settings["doctest_optionflags"];
        if (xdoctest) {
            run.option_flags = option_flags_in(line.values({"--xdoctest-options", "--xdoc-options"}));
            run.google_sections_only =
                std::ranges::contains(line.values({"--xdoctest-style", "--xdoc-style"}), "google");
            for (const std::string& code : line.values({"--xdoctest-global-exec", "--xdoc-global-exec"}))
                run.setup = absl::StrReplaceAll(code, {{"\\n", "\n"}});
        } else {
            run.option_flags = flags.is_null() ? Words{"ELLIPSIS"} : option_flags_in(texts_of(flags));
        }
    }

    /// Whether a command or pyproject.toml asks for this distribution.
    [[nodiscard]] bool installs(std::string_view distribution) const {
        const auto names_it = [&](const std::string& text) {
            return distribution_name(text).contains(distribution);
        };
        const Document& pyproject = documents_.read("pyproject.toml");
        return names_it(shown(value_at(pyproject, "project/optional-dependencies"))) ||
               names_it(shown(value_at(pyproject, "dependency-groups"))) ||
               std::ranges::any_of(survey_.commands.all(), [&](const Command& command) {
                   return std::ranges::any_of(command.words, names_it);
               });
    }

    void read_doctest(const Command& command) {
        static const RE2 kWithValue("-o|--option|--doctest-options");
        const CommandLine line(std::span(command.words).subspan(1), kWithValue);
        if (command.words.front() == "nosetests" && !line.has({"--with-doctest"})) return;
        ExampleRun run;
        run.tool = Runner::Doctest;
        if (!place_run(run, command, line.operands, {}, survey_)) return;
        if (!run.scope.is_stated()) run.scope.add(run.folder, false);
        for (const std::string& path : run.scope.paths()) {
            const bool is_page = !is_python(path) && file_name_of(path).contains('.');
            if (is_page) run.pages.push_back("/" + path);
            run.docstrings |= !is_page;
        }
        run.option_flags = option_flags_in(line.values({"-o", "--option", "--doctest-options"}));
        runs_.push_back(std::move(run));
    }

    void read_xdoctest(const Command& command, Standing at_best = Standing::Required) {
        static const RE2 kWithValue(
            "-[mc]|--(?:modname|command|style|options|global-exec|analysis|verbose|durations)");
        CommandLine line(std::span(command.words).subspan(1), kWithValue);
        if (line.has({"--version", "--help"})) return;
        Words targets = line.take({"-m", "--modname"});
        if (targets.empty() && !line.operands.empty()) targets = {line.operands.front()};
        ExampleRun run;
        run.tool = Runner::Xdoctest;
        if (!place_run(run, command, targets, targets, survey_)) return;
        if (!run.scope.is_stated()) run.scope.add(run.folder, false);
        const ToolSettings settings = settings_in(documents_, "xdoctest", run.folder);
        Words options = line.values({"--options"});
        options.push_back(text_of(settings["options"]));
        run.standing = std::max(run.standing, at_best);
        run.config = settings.file;
        run.flags = line.flags();
        run.docstrings = true;
        run.option_flags = option_flags_in(options);
        run.google_sections_only =
            std::ranges::contains(line.values({"--style"}), "google") || settings["style"] == "google";
        for (const std::string& code : line.values({"--global-exec"}))
            run.setup = absl::StrReplaceAll(code, {{"\\n", "\n"}});
        runs_.push_back(std::move(run));
    }

    void read_sphinx(const Command& command) {
        static const RE2 kWithValue(
            "-[bMdjcDAtw]|--(?:builder|jobs|doctree-dir|conf-dir|define|tag|warning-file)");
        const CommandLine line(std::span(command.words).subspan(1), kWithValue);
        if (!std::ranges::contains(line.values({"-b", "-M", "--builder"}), "doctest")) return;
        const Words given = line.values({"-c", "--conf-dir"});
        const auto settings = given.empty() ? std::nullopt : survey_.path_named(command.folder, given.back());
        for (const std::string& word : line.operands) {
            const auto pages = survey_.path_named(command.folder, word);
            if (!pages) continue;
            add_sphinx(*pages, joined(settings.value_or(*pages), "conf.py"), command.source,
                       command.may_fail ? Standing::Advisory : Standing::Required);
            return;
        }
    }

    void add_sphinx(const std::string& pages, const std::string& config, const std::string& source,
                    Standing standing) {
        if (!documents_.files().is_file(config)) return;
        const Document& names = value_at(documents_.read(config), "names");
        const std::string extensions = shown(value_at(names, "extensions"));
        const std::string& folder = survey_.layout.subproject_of(folder_of(pages)).folder;
        ExampleRun run = run_of(Runner::Sphinx, folder, source, standing);
        run.config = config;
        run.docstrings = extensions.contains("auto") || !is_known(extensions);
        run.pages = {"/" + joined(pages, "**/*.rst")};
        if (extensions.contains("myst")) run.pages.push_back("/" + joined(pages, "**/*.md"));
        run.scope.add(folder, false);
        for (const std::string& glob : texts_of(value_at(names, "exclude_patterns"))) {
            if (const auto path = path_from(pages, glob); path && is_known(glob)) run.scope.leave_out(*path);
        }
        run.setup = text_of(value_at(names, "doctest_global_setup"));
        if (run.setup.starts_with("${")) run.setup.clear();
        run.option_flags = names.contains("doctest_default_flags")
                               ? option_flags_in(shown(names["doctest_default_flags"]))
                               : Words{"ELLIPSIS", "IGNORE_EXCEPTION_DETAIL", "DONT_ACCEPT_TRUE_FOR_1"};
        runs_.push_back(std::move(run));
    }

    /// What a folder's own files show, with no command.
    void read_settings(const std::string& folder) {
        if (const std::string file = settings_in(documents_, "pytest", folder).file; !file.empty()) {
            // Where commands run the examples, what they leave out is not kept working.
            const bool is_commanded = std::ranges::any_of(runs_, [&](const ExampleRun& run) {
                return run.config == file && run.standing == Standing::Required && has_examples(run);
            });
            read_pytest({.words = {"pytest"}, .source = file, .folder = folder},
                        is_commanded ? Standing::Advisory : Standing::Configured);
        }
        const std::string xdoctest = settings_in(documents_, "xdoctest", folder).file;
        if (!xdoctest.empty() && !std::ranges::contains(runs_, Runner::Xdoctest, &ExampleRun::tool))
            read_xdoctest({.words = {"xdoctest"}, .source = xdoctest, .folder = folder},
                          Standing::Configured);
        for (const char* name : {"docs", "doc", "docs/source", "doc/source"}) {
            const std::string config = joined(folder, name) + "/conf.py";
            if (documents_.text(config).contains("doctest") &&
                !std::ranges::contains(runs_, config, &ToolRun::config))
                add_sphinx(folder_of(config), config, config, Standing::Advisory);
        }
        for (const std::string& path : drivers_in(folder)) {
            for (const Document& call : value_at(documents_.read(path), "calls"))
                read_driver(folder, path, call);
        }
    }

    /// Python files that may hand examples to a runner themselves.
    [[nodiscard]] Words drivers_in(const std::string& folder) const {
        static const RE2 kCall(
            R"((?:Sybil|DocTestSuite|DocFileSuite|testmod|testfile|check_md_file|find_examples)\()");
        Words paths;
        for (const char* name : {"", "docs", "doc", "src"})
            paths.push_back(joined(joined(folder, name), "conftest.py"));
        for (const char* name : {"tests", "test"}) {
            Words names = documents_.files().list(joined(folder, name));
            std::erase_if(names, [](const std::string& file) { return !file.ends_with(".py"); });
            std::ranges::stable_partition(names, [](const std::string& file) {
                return file.contains("doc") || file.contains("readme") || file.contains("example");
            });
            for (const std::string& file : names | std::views::take(kTestFilesPerFolder))
                paths.push_back(joined(joined(folder, name), file));
        }
        std::erase_if(
            paths, [&](const std::string& path) { return !RE2::PartialMatch(documents_.text(path), kCall); });
        documents_.read_ahead(paths);
        return paths;
    }

    void read_driver(const std::string& folder, const std::string& path, const Document& call) {
        const std::string function = text_of(value_at(call, "function"));
        const Document& keywords = value_at(call, "keywords");
        ExampleRun run = run_of(Runner::Doctest, folder, path, Standing::Configured);
        if (function == "Sybil") {
            read_sybil(run, keywords);
        } else if (function == "DocTestSuite" || function == "testmod") {
            run.docstrings = true;
            for (const std::string& module : modules_tested_by(path)) run.scope.add(module);
        } else if (function == "DocFileSuite" || function == "testfile") {
            name_pages(run, value_at(call, "args"));
        } else if (function == "check_md_file" || function == "find_examples") {
            run.tool = Runner::Pytest;
            run.plugins = {function == "find_examples" ? "pytest_examples" : "mktestdocs"};
            name_pages(run, keywords.contains("fpath") ? keywords["fpath"] : value_at(call, "args"));
        }
        if (!has_examples(run)) return;
        if (function != "Sybil") {
            run.driver = path;
            run.supplies_names =
                keywords.contains("globs") || keywords.contains("extraglobs") || keywords.contains("setUp");
        }
        if (run.tool == Runner::Pytest) run.config = settings_above(documents_, "pytest", folder).file;
        if (!run.scope.is_stated()) run.scope.add(folder, false);
        run.option_flags = option_flags_in(documents_.text(path));
        runs_.push_back(std::move(run));
    }

    /// None unless each call names a module that is found.
    [[nodiscard]] Words modules_tested_by(const std::string& driver) const {
        static const RE2 kCall(R"((?:testmod|DocTestSuite)\(\s*["']?([\w.]*))");
        const std::string text = documents_.text(driver);
        std::string_view rest = text;
        Words paths;
        for (std::string name; RE2::FindAndConsume(&rest, kCall, &name);) {
            const auto path = name.empty() ? std::nullopt : survey_.module_named(name);
            if (!path) return {};
            paths.push_back(*path);
        }
        return paths;
    }

    /// A driver names its pages from its own folder or from the top.
    void name_pages(ExampleRun& run, const Document& given) const {
        for (const std::string& word : texts_of(given)) {
            auto path = survey_.path_named(folder_of(run.source), word);
            if (!path) path = survey_.path_named(run.folder, word);
            if (!path) continue;
            const bool is_folder = documents_.files().is_directory(*path);
            run.scope.add(*path);
            run.pages.push_back("/" + (is_folder ? joined(*path, "**/*.md") : *path));
            run.docstrings |= is_folder && std::ranges::contains(run.plugins, "pytest_examples");
        }
    }

    void read_sybil(ExampleRun& run, const Document& keywords) const {
        const std::string beside = folder_of(run.source);
        const std::string home =
            survey_.path_named(beside, text_of(value_at(keywords, "path"))).value_or(beside);
        run.tool = Runner::Pytest;
        run.plugins = {"sybil"};
        for (const char* key : {"pattern", "patterns", "filenames"}) {
            for (const std::string& glob : texts_of(value_at(keywords, key))) {
                run.docstrings |= is_python(glob);
                if (!is_python(glob)) run.pages.push_back("/" + joined(home, "**/" + glob));
            }
        }
        for (const char* key : {"exclude", "excludes"}) {
            for (const std::string& glob : texts_of(value_at(keywords, key)))
                run.scope.leave_out(joined(home, "**/" + glob));
        }
        // It sees only what pytest collects.
        for (const ExampleRun& other : runs_) {
            if (other.tool != Runner::Pytest || !other.driver.empty()) continue;
            for (const std::string& path : other.scope.paths()) {
                if (lies_in(path, home) || lies_in(home, path)) run.scope.add(std::max(path, home));
            }
        }
        if (!run.scope.is_stated()) run.scope.add(home);
    }

    const Survey& survey_;
    Documents& documents_;
    std::vector<ExampleRun> runs_;
};

}  // namespace

std::vector<ExampleRun> read_runners(const Survey& survey) {
    return RunnerReader(survey).read();
}

}  // namespace docent::checks
