#include "checks/project/environments/wishes.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"

namespace docent::checks::environments {

namespace {

/// Extras, groups and files are taken by their names, in this order.
const std::array<RE2, 3>& wanted_groups() {
    static const std::array<RE2, 3> kGroups{
        RE2(R"((?i)(?:^|[-_.])(?:(?:py|doc|unit)?test(?:s|ing)?|typ(?:ing|es?)|type-?check\w*|check(?:s|ing)?|)"
            R"(stubs|mypy|pyright|pyrefly|ty|lint(?:ing)?)(?:$|[-_.]))"),
        RE2(R"((?i)^(?:dev(?:el(?:op(?:ment|er)?)?)?|default|optional|extras?|examples?)$)"),
        RE2(R"((?i)^(?:docs?|document(?:ation)?|sphinx)$)")};
    return kGroups;
}

std::string leading_name(std::string_view text) {
    static const RE2 kName(R"(^\s*([[:alnum:]][\w.-]*))");
    std::string name;
    RE2::PartialMatch(text, kName, &name);
    return distribution_name(name);
}

/// Poetry's "^1.2", "~1.2" and "1.2" in the form of PEP 440. Alternatives, which that lacks, set no limit.
std::string from_poetry(const std::string& constraint) {
    static const RE2 kRange(R"(\s*([\^~])\s*((\d{1,6})(?:\.(\d{1,6}))?[\w.]*)\s*)");
    if (constraint.empty() || constraint == "*" || constraint.contains('|')) return "";
    char sign = 0;
    std::string lowest;
    int major = 0;
    std::string minor;
    if (!RE2::FullMatch(constraint, kRange, &sign, &lowest, &major, &minor))
        return (absl::ascii_isdigit(constraint.front()) ? "==" : "") + constraint;
    if (minor.empty() || (sign == '^' && major > 0)) return fmt::format(">={},<{}", lowest, major + 1);
    return fmt::format(">={},<{}.{}", lowest, major, std::stoi(minor) + 1);
}

/// "conda-forge::numpy=1.26=build" gives "numpy==1.26.*". Another channel stays, and so is refused.
std::string from_conda(const std::string& spec) {
    static const RE2 kSpec(
        R"((?:conda-forge::)?([\w.-]+)\s*(?:=?\s*(\d[\w.]*?)\.?\*?(?:[= ]\S+)?|([<>=!~][^|]*))?)");
    std::string name;
    std::string series;
    std::string range;
    if (!RE2::FullMatch(spec, kSpec, &name, &series, &range)) return spec;
    return series.empty() ? name + range : fmt::format("{}=={}.*", name, series);
}

/// Reads one subproject.
class WishReader {
public:
    WishReader(Documents& documents, const Subproject& subproject, Wishes& wishes)
        : documents_(documents),
          subproject_(subproject),
          wishes_(wishes),
          pyproject_(read("pyproject.toml")),
          cfg_(read("setup.cfg")) {
        for (const Document& call : value_at(read("setup.py"), "calls")) {
            if (value_at(call, "function") == "setup") setup_ = value_at(call, "keywords");
        }
    }

    void read_all() {
        read_pythons();
        read_required();
        read_compiled();
        for (const RE2& wanted : wanted_groups()) {
            read_groups([&](const std::string& name) { return RE2::PartialMatch(name, wanted); });
        }
        read_readthedocs();
        read_conda_files();
        read_locks();
        for (const auto& [name, source] : value_at(pyproject_, "tool/uv/sources").items())
            wishes_.elsewhere.insert(distribution_name(name));
    }

private:
    using Filter = std::function<bool(const std::string&)>;

    const Document& read(std::string_view name) { return documents_.read(joined(subproject_.folder, name)); }

    void add(const std::string& text, bool required) {
        static const RE2 kExtras(R"(^[^;\[]*\[([^\]]*)\])");
        if (text.contains("${")) return;
        wishes_.packages.push_back({text, required});
        std::string extras;
        if (leading_name(text) == subproject_.name && RE2::PartialMatch(text, kExtras, &extras))
            read_named(texts_of(extras, ","));
    }

    /// A list, or lines as in a requirements file.
    void add_all(const Document& list, bool required, const std::string& folder) {
        static const RE2 kNoise(R"((?:^|\s)#.*|\s--hash[= ]\S+)");
        static const RE2 kIncluded(R"((?:-r|--requirement|file:)[=\s]*(.+))");
        static const RE2 kOwn(R"((?:-e\s*|--editable[=\s]*)?\.[./]*(?:\[(.*)\])?)");
        for (std::string line : texts_of(list)) {
            RE2::GlobalReplace(&line, kNoise, "");
            absl::StripAsciiWhitespace(&line);
            if (std::string rest; RE2::FullMatch(line, kIncluded, &rest)) {
                for (const std::string& file : texts_of(rest, ",")) add_file(folder, file, required);
            } else if (RE2::FullMatch(line, kOwn, &rest)) {
                read_named(texts_of(rest, ","));
            } else if (line.starts_with('-')) {
                wishes_.ignored.push_back(line);
            } else if (!line.empty()) {
                add(line, required);
            }
        }
    }

    void add_all(const Document& list, bool required = false) { add_all(list, required, subproject_.folder); }

    void add_file(const std::string& folder, const std::string& written, bool required) {
        const auto path = written.contains("://") ? std::nullopt : path_from(folder, written);
        if (!path) return wishes_.ignored.push_back("-r " + written);
        if (!seen_.insert("file " + *path).second) return;
        add_all(absl::StrReplaceAll(documents_.text(*path), {{"\\\n", " "}}), required, folder_of(*path));
    }

    /// setuptools' {file = ["requirements.txt"]}.
    void add_dynamic(const Document& table, bool required) {
        for (const std::string& file : texts_of(value_at(table, "file")))
            add_file(subproject_.folder, file, required);
    }

    void add_poetry(const Document& table, bool required) {
        for (const auto& [name, given] : table.items()) {
            const Document& value = given.is_array() && !given.empty() ? given.back() : given;
            const std::string versions = from_poetry(text_of(value) + text_of(value_at(value, "version")));
            if (name == "python") {
                wishes_.pythons.push_back(name + versions);
                continue;
            }
            for (const char* key : {"git", "path", "url", "source"}) {
                if (value.contains(key)) wishes_.elsewhere.insert(distribution_name(name));
            }
            const std::string markers = text_of(value_at(value, "markers"));
            // A backport such as `{python = "<3.11"}` does no harm, but may not exist for a newer Python.
            add(fmt::format("{}[{}]{}{}", name, fmt::join(texts_of(value_at(value, "extras")), ","), versions,
                            markers.empty() ? "" : "; " + markers),
                required && !is_true(value_at(value, "optional")) && !value.contains("python"));
        }
    }

    void read_required() {
        const std::size_t before = wishes_.packages.size();
        add_all(value_at(pyproject_, "project/dependencies"), true);
        add_dynamic(value_at(pyproject_, "tool/setuptools/dynamic/dependencies"), true);
        add_poetry(value_at(pyproject_, "tool/poetry/dependencies"), true);
        add_all(value_at(cfg_, "options/install_requires"), true);
        add_all(value_at(setup_, "install_requires"), true);
        // Beside a declaration, this file is somebody's frozen set of tools.
        add_file(subproject_.folder, "requirements.txt", wishes_.packages.size() == before);
    }

    void read_named(const Texts& names) {
        const std::set<std::string> wanted(std::from_range, names | std::views::transform(distribution_name));
        read_groups([&](const std::string& name) { return wanted.contains(distribution_name(name)); });
    }

    void read_groups(const Filter& wanted) {
        const auto each = [&](const Document& document, const std::string& table, const auto& take) {
            if (!value_at(document, table).is_object()) return;
            for (const auto& [name, group] : value_at(document, table).items()) {
                if (wanted(name) && seen_.insert(fmt::format("{} {}", table, name)).second) take(group);
            }
        };
        const auto listed = [&](const Document& group) { add_all(group); };
        each(pyproject_, "project/optional-dependencies", listed);
        each(pyproject_, "dependency-groups", [&](const Document& group) {
            add_all(group);
            for (const Document& item : group) read_named(texts_of(value_at(item, "include-group")));
        });
        each(pyproject_, "tool/setuptools/dynamic/optional-dependencies",
             [&](const Document& group) { add_dynamic(group, false); });
        each(pyproject_, "tool/pdm/dev-dependencies", listed);
        each(pyproject_, "tool/poetry/group",
             [&](const Document& group) { add_poetry(value_at(group, "dependencies"), false); });
        each(pyproject_, "tool/hatch/envs", [&](const Document& group) {
            for (const char* key : {"dependencies", "extra-dependencies"}) add_all(value_at(group, key));
        });
        each(cfg_, "options.extras_require", listed);
        each(setup_, "extras_require", listed);
        if (wanted("dev") && seen_.insert("dev").second) {
            add_all(value_at(pyproject_, "tool/uv/dev-dependencies"));
            add_poetry(value_at(pyproject_, "tool/poetry/dev-dependencies"), false);
        }
        if (wanted("test") && seen_.insert("test").second) {
            add_all(value_at(setup_, "tests_require"));
            read_tox();
        }
        read_requirements_files(wanted);
    }

    /// requirements-test.txt, test_requirements.txt, requirements/test.txt and tests/requirements.txt.
    void read_requirements_files(const Filter& wanted) {
        static const RE2 kFile(R"((?:requirements[-_./](.+)|(.+)[-_./]requirements)\.txt)");
        const Snapshot& files = documents_.files();
        Texts paths = files.list(subproject_.folder);
        for (const std::string& name : files.list(joined(subproject_.folder, "requirements")))
            paths.push_back("requirements/" + name);
        for (const char* folder : {"tests", "test", "docs", "doc"})
            paths.push_back(joined(folder, "requirements.txt"));
        for (const std::string& path : paths) {
            std::string after;
            std::string before;
            if (RE2::FullMatch(path, kFile, &after, &before) && wanted(before + after))
                add_file(subproject_.folder, path, false);
        }
    }

    /// Lines with a factor or a substitution hold for only some of tox's environments.
    void read_tox() {
        Texts lines = texts_of(value_at(read("tox.ini"), "testenv/deps"));
        std::erase_if(lines,
                      [](const std::string& line) { return line.contains(':') || line.contains('{'); });
        add_all(lines);
    }

    void read_readthedocs() {
        for (const char* name : {".readthedocs.yaml", ".readthedocs.yml"}) {
            for (const Document& step : value_at(read(name), "python/install")) {
                for (const std::string& file : texts_of(value_at(step, "requirements")))
                    add_file(subproject_.folder, file, false);
                read_named(texts_of(value_at(step, "extra_requirements")));
            }
        }
    }

    void read_conda_files() {
        for (const char* name : {"environment.yml", "environment.yaml"}) {
            for (const Document& item : value_at(read(name), "dependencies")) {
                add_all(value_at(item, "pip"));
                if (!item.is_string()) continue;
                const std::string text = from_conda(text_of(item));
                (leading_name(text) == "python" ? wishes_.pythons : wishes_.conda_packages).push_back(text);
            }
        }
    }

    void read_locks() {
        static const RE2 kRelease(R"(\d{1,8}(\.\d{1,8})*((a|b|rc)\d+)?(\.post\d+)?)");
        for (const char* name : {"uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"}) {
            const Document& lock = read(name);
            // uv lists a package once for each set of Pythons, the newest last.
            for (const Document& package :
                 value_at(lock, lock.contains("packages") ? "packages" : "package")) {
                const std::string version = text_of(value_at(package, "version"));
                if (RE2::FullMatch(version, kRelease))
                    wishes_.locked[leading_name(text_of(value_at(package, "name")))] = version;
            }
        }
        wishes_.locked.erase("");
    }

    void read_pythons() {
        static const RE2 kClassifier(R"(Python :: 3\.(\d\d?)$)");
        static const RE2 kUsual(R"(^(?:\w+-)?3\.(\d\d?))");
        for (const Document* range :
             {&value_at(pyproject_, "project/requires-python"), &value_at(cfg_, "options/python_requires"),
              &value_at(setup_, "python_requires")}) {
            if (range->is_string()) wishes_.pythons.push_back("python" + text_of(*range));
        }
        for (const Document* list :
             {&value_at(pyproject_, "project/classifiers"), &value_at(pyproject_, "tool/poetry/classifiers"),
              &value_at(cfg_, "metadata/classifiers"), &value_at(setup_, "classifiers")}) {
            for (const std::string& line : texts_of(*list)) {
                if (int minor = 0; RE2::PartialMatch(line, kClassifier, &minor))
                    wishes_.tested_minors.push_back(minor);
            }
        }
        RE2::PartialMatch(documents_.text(joined(subproject_.folder, ".python-version")), kUsual,
                          &wishes_.usual_minor);
    }

    /// mypyc and the like only speed up Python that runs as it is, so they do not count.
    void read_compiled() {
        static const RE2 kBuilder(
            R"(meson-python|maturin|scikit-build.*|cython|pybind11|nanobind|setuptools-rust|py-build-cmake)");
        static const RE2 kRelease(R"(^(\d{1,8}(?:\.\d{1,8})+))");
        const bool compiled =
            std::ranges::any_of(
                texts_of(value_at(pyproject_, "build-system/requires")),
                [](const auto& text) { return RE2::FullMatch(leading_name(text), kBuilder); }) ||
            (setup_.contains("ext_modules") &&
             !documents_.text(joined(subproject_.folder, "setup.py")).contains("mypyc")) ||
            setup_.contains("cffi_modules") || !value_at(pyproject_, "tool/setuptools/ext-modules").is_null();
        if (!compiled || subproject_.name.empty()) return;
        std::string version;
        for (const Document* given : {&value_at(setup_, "version"), &value_at(cfg_, "metadata/version"),
                                      &value_at(pyproject_, "project/version")}) {
            RE2::PartialMatch(text_of(*given), kRelease, &version);
        }
        wishes_.packages.push_back({subproject_.name + (version.empty() ? "" : "<=" + version), true, true});
    }

    Documents& documents_;
    const Subproject& subproject_;
    Wishes& wishes_;
    const Document& pyproject_;
    const Document& cfg_;
    Document setup_;              ///< The keywords of `setup()`.
    std::set<std::string> seen_;  ///< Groups and files, which may include each other.
};

/// A hook's revision is its checker's version.
void read_checker_hooks(Documents& documents, Wishes& wishes) {
    static const RE2 kChecker(
        R"(.*/(?:mirrors-)?(mypy|(?:based)?pyright|pyrefly|ty)(?:-python|-pre-commit.*)?(?:\.git)?/?)");
    static const RE2 kVersion(R"(v?(\d+(?:\.\d+)+))");
    for (const Document& repository : value_at(documents.read(".pre-commit-config.yaml"), "repos")) {
        std::string checker;
        if (!RE2::FullMatch(text_of(value_at(repository, "repo")), kChecker, &checker)) continue;
        std::string version;
        const bool pinned = RE2::FullMatch(text_of(value_at(repository, "rev")), kVersion, &version);
        wishes.packages.push_back({pinned ? fmt::format("{}=={}", checker, version) : checker});
        for (const Document& hook : value_at(repository, "hooks")) {
            for (std::string& text : texts_of(value_at(hook, "additional_dependencies")))
                wishes.packages.push_back({std::move(text)});
        }
    }
}

}  // namespace

Wishes read_wishes(Documents& documents, const Layout& layout, const Texts& paths) {
    Wishes wishes;
    read_checker_hooks(documents, wishes);
    std::vector<const Subproject*> queue;
    const auto want = [&](const Subproject& subproject) {
        if (!std::ranges::contains(queue, &subproject)) queue.push_back(&subproject);
    };
    want(layout.subproject_of(""));
    for (const std::string& path : paths) want(layout.subproject_of(path));
    std::ranges::sort(queue);
    for (std::size_t next = 0, looked_at = 0; next < queue.size(); ++next) {
        WishReader(documents, *queue[next], wishes).read_all();
        for (; looked_at < wishes.packages.size(); ++looked_at) {
            const std::string name = leading_name(wishes.packages[looked_at].text);
            const auto sibling = std::ranges::find(layout.subprojects, name, &Subproject::name);
            if (!name.empty() && sibling != layout.subprojects.end()) want(*sibling);
        }
    }
    return wishes;
}

}  // namespace docent::checks::environments
