#include "checks/project/layout.hpp"

#include <algorithm>
#include <set>

#include <fnmatch.h>
#include <re2/re2.h>

#include "checks/project/commands/paths.hpp"
#include "checks/project/tool_settings.hpp"

namespace docent::checks {

namespace {

using Folders = std::vector<std::string>;

/// How many folders the search for siblings looks into.
constexpr std::size_t kMaxFoldersSearched = 400;

/// Such a folder holds samples of projects, or other people's.
bool is_foreign(std::string_view folder) {
    static const RE2 kForeign(
        R"((?:^|/)(?:\.|\{\{|(?:tests?|testing|testdata|fixtures|templates?|_?vendor(?:ed)?|)"
        R"(third[-_]?party|node_modules)(?:/|$)))");
    return RE2::PartialMatch(folder, kForeign);
}

bool is_subproject(const Snapshot& files, const std::string& folder) {
    static const Folders kNames = settings_file_names();
    const auto has = [&](const std::string& name) { return files.is_file(joined(folder, name)); };
    return !is_foreign(folder) && !is_package(files, folder) &&
           (has("setup.py") || std::ranges::any_of(kNames, has));
}

/// The folders that match a glob such as "packages/*".
Folders folders_matching(const Snapshot& files, const std::string& glob) {
    Folders found{""};
    for (const std::filesystem::path& part : std::filesystem::path(path_from("", glob).value_or(""))) {
        Folders inner;
        for (const std::string& folder : found) {
            if (is_foreign(folder) || (!folder.empty() && is_package(files, folder))) continue;
            for (const std::string& name : files.list(folder)) {
                if (inner.size() < kMaxFoldersSearched && fnmatch(part.c_str(), name.c_str(), 0) == 0 &&
                    !name.contains('.') && files.is_directory(joined(folder, name))) {
                    inner.push_back(joined(folder, name));
                }
            }
        }
        found = std::move(inner);
    }
    return found;
}

std::set<std::string> find_subprojects(Documents& documents, const std::vector<std::string>& paths) {
    static const RE2 kShowcase(R"((?:^|/)(?:docs?|examples?|samples?|demos?|bench\w*)(?:/|$))");
    const Snapshot& files = documents.files();
    std::set<std::string> folders;
    for (const char* glob : {"*", "*/*"}) folders.insert_range(folders_matching(files, glob));
    std::erase_if(folders, [](const std::string& folder) { return RE2::PartialMatch(folder, kShowcase); });

    const Document& tools = value_at(documents.read("pyproject.toml"), "tool");
    Folders listed = texts_of(value_at(tools, "uv/workspace/members"));
    for (const char* table : {"uv/sources", "poetry/dependencies"}) {
        for (const Document& source : value_at(tools, table))
            listed.append_range(texts_of(value_at(source, "path")));
    }
    for (const std::string& glob : listed) folders.insert_range(folders_matching(files, glob));
    for (const std::string& path : paths) {
        for (std::string folder = folder_of(path); !folder.empty(); folder = folder_of(folder))
            folders.insert(folder);
    }
    std::erase_if(folders, [&](const std::string& folder) { return !is_subproject(files, folder); });
    folders.insert("");
    return folders;
}

/// The three files in which a distribution describes itself.
struct Packaging {
    const Document& pyproject;
    const Document& cfg;
    Document setup;  ///< The keywords of `setup()`.

    Packaging(Documents& documents, const std::string& folder)
        : pyproject(documents.read(joined(folder, "pyproject.toml"))),
          cfg(documents.read(joined(folder, "setup.cfg"))) {
        for (const Document& call : value_at(documents.read(joined(folder, "setup.py")), "calls")) {
            if (value_at(call, "function") == "setup") setup = value_at(call, "keywords");
        }
    }
};

Subproject describe(Documents& documents, const std::string& folder, const Packaging& packaging) {
    using Claim = std::pair<const char*, const Document&>;
    static const RE2 kLowest(R"((?:>=?|~=?|==|\^|^)\s*3\.(\d\d?)|py3(\d\d?))");
    const auto& [pyproject, cfg, setup] = packaging;
    Subproject result{.folder = folder};
    for (const auto& [file, value] :
         {Claim{"pyproject.toml", value_at(pyproject, "project/name")},
          Claim{"pyproject.toml", value_at(pyproject, "tool/poetry/name")},
          Claim{"setup.cfg", value_at(cfg, "metadata/name")}, Claim{"setup.py", value_at(setup, "name")}}) {
        if (!result.name.empty() || text_of(value).empty() || text_of(value).contains("${")) continue;
        result.name = distribution_name(text_of(value));
        result.source = joined(folder, file);
    }
    const auto ruff = [&](const char* file) {
        return Claim{file, value_at(documents.read(joined(folder, file)), "target-version")};
    };
    for (const auto& [file, value] :
         {Claim{"pyproject.toml", value_at(pyproject, "project/requires-python")},
          Claim{"pyproject.toml", value_at(pyproject, "tool/poetry/dependencies/python")},
          Claim{"setup.cfg", value_at(cfg, "options/python_requires")},
          Claim{"setup.py", value_at(setup, "python_requires")},
          Claim{"pyproject.toml", value_at(pyproject, "tool/ruff/target-version")}, ruff("ruff.toml"),
          ruff(".ruff.toml"), Claim{"pyproject.toml", value_at(pyproject, "tool/black/target-version")}}) {
        const Folders texts = texts_of(value);
        std::string dotted;
        std::string tagged;
        if (texts.empty() || !RE2::PartialMatch(texts.front(), kLowest, &dotted, &tagged)) continue;
        result.oldest_minor = std::stoi(dotted + tagged);
        result.oldest_source = joined(folder, file);
        result.oldest_is_a_guess = dotted.empty();
        break;
    }
    return result;
}

/// The names in a list of requirements. Nothing if one of them is computed, or points to another file.
std::optional<Folders> names_in_requirements(const Document& requirements) {
    static const RE2 kName(R"(^([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#]))");
    Folders names;
    for (const std::string& line : texts_of(requirements)) {
        std::string name;
        if (line.starts_with('#')) continue;
        if (!RE2::PartialMatch(line, kName, &name)) return std::nullopt;
        names.push_back(distribution_name(name));
    }
    return names;
}

/// Those that every line for them limits to Pythons below some version.
Folders backports_in(const Document& requirements) {
    static const RE2 kOlder(R"re([^;]*;\s*python_(full_)?version\s*<=?\s*["'][\d.]+["']\s*)re");
    Document older = Document::array();
    Document others = Document::array();
    for (const std::string& line : texts_of(requirements))
        (RE2::FullMatch(line, kOlder) ? older : others).push_back(line);
    Folders names = names_in_requirements(older).value_or(Folders{});
    for (const std::string& name : names_in_requirements(others).value_or(names)) std::erase(names, name);
    return names;
}

void add_dependencies(Subproject& subproject, const Packaging& packaging) {
    const auto& [pyproject, cfg, setup] = packaging;
    const auto take = [&](const char* file, const Document& required, const Document& extras) {
        subproject.dependencies = names_in_requirements(required);
        subproject.dependencies_source = joined(subproject.folder, file);
        subproject.backports = backports_in(required);
        static const RE2 kForDevelopers(
            "dev(elop(ment|er)?)?|test(s|ing)?|docs?|lint(ing)?|typ(es|ing)|mypy|ci");
        for (const auto& [name, extra] : extras.items()) {
            const Folders& names = subproject.extras[distribution_name(name)] =
                names_in_requirements(extra).value_or(Folders{});
            (RE2::FullMatch(name, kForDevelopers) ? subproject.development_dependencies
                                                  : subproject.optional_dependencies)
                .append_range(names);
        }
    };
    const Document& project = value_at(pyproject, "project");
    const Document& poetry = value_at(pyproject, "tool/poetry/dependencies");
    if (poetry.is_object() && !project.contains("dependencies")) {
        Document required;
        Document optional;
        for (const auto& [name, wanted] : poetry.items()) {
            if (name != "python")
                (is_true(value_at(wanted, "optional")) ? optional : required).push_back(name);
        }
        take("pyproject.toml", required, optional);
    } else if (project.contains("name") &&
               !std::ranges::contains(texts_of(value_at(project, "dynamic")), "dependencies")) {
        take("pyproject.toml", value_at(project, "dependencies"), value_at(project, "optional-dependencies"));
    } else if (setup.contains("install_requires")) {
        take("setup.py", setup["install_requires"], value_at(setup, "extras_require"));
    } else if (const Document& required = value_at(cfg, "options/install_requires"); !required.is_null()) {
        take("setup.cfg", required, value_at(cfg, "options.extras_require"));
    }
}

/// setuptools' `package_dir`: {"": "src"}, or {"pkg": "lib/pkg"}.
Folders roots_in_package_dir(const Document& table) {
    Folders roots;
    if (!table.is_object()) return roots;
    for (const auto& [package, folder] : table.items()) {
        if (package.empty()) roots.push_back(text_of(folder));
        if (package == file_name_of(text_of(folder))) roots.push_back(folder_of(text_of(folder)));
    }
    return roots;
}

Folders roots_in_pyproject(const Document& tools) {
    Folders roots = roots_in_package_dir(value_at(tools, "setuptools/package-dir"));
    for (const char* key :
         {"setuptools/packages/find/where", "pdm/build/package-dir", "maturin/python-source",
          "uv/build-backend/module-root", "hatch/build/sources", "hatch/build/targets/wheel/sources"}) {
        roots.append_range(texts_of(value_at(tools, key)));
    }
    for (const char* key :
         {"hatch/build/packages", "hatch/build/targets/wheel/packages", "scikit-build/wheel/packages"}) {
        // Only "src/pkg" tells a root: "src/space/pkg" may mean either.
        for (const std::string& package : texts_of(value_at(tools, key))) {
            if (std::ranges::count(path_from("", package).value_or(""), '/') == 1)
                roots.push_back(folder_of(*path_from("", package)));
        }
    }
    for (const Document& package : value_at(tools, "poetry/packages"))
        roots.append_range(texts_of(value_at(package, "from")));
    return roots;
}

void add_roots(Layout& layout, Documents& documents, const Subproject& subproject,
               const Packaging& packaging) {
    const Snapshot& files = documents.files();
    const std::string& folder = subproject.folder;
    const auto add = [&](const std::string& root, const std::string& source, bool declared) {
        if (files.is_directory(root) && !std::ranges::contains(layout.roots, root, &ImportRoot::folder))
            layout.roots.push_back({root, source, declared});
    };
    const auto add_all = [&](const Folders& written, const std::string& source) {
        for (const std::string& each : written) {
            if (const auto root = path_from(folder, each); root && *root != folder)
                add(*root, source, !is_package(files, *root));
        }
    };
    add_all(roots_in_pyproject(value_at(packaging.pyproject, "tool")), joined(folder, "pyproject.toml"));
    Document package_dir;
    for (const std::string& line : texts_of(value_at(packaging.cfg, "options/package_dir"))) {
        const Folders sides = texts_of(line, "=");
        if (!sides.empty()) package_dir[sides.size() > 1 ? sides.front() : ""] = sides.back();
    }
    add_all(roots_in_package_dir(package_dir), joined(folder, "setup.cfg"));
    add_all(roots_in_package_dir(value_at(packaging.setup, "package_dir")), joined(folder, "setup.py"));
    const ToolSettings pytest = settings_in(documents, "pytest", folder);
    add_all(texts_of(pytest["pythonpath"], " \n"), pytest.file);

    // A folder of scripts with a pytest.ini is no place to import from.
    if (!folder.empty() && subproject.name.empty() && !files.is_file(joined(folder, "setup.py"))) return;
    for (const char* usual : {"src", "python", "lib"}) {
        const std::string root = joined(folder, usual);
        if (!is_package(files, root) && !files.is_directory(joined(root, "src"))) add(root, "", true);
    }
    const ToolSettings mypy = settings_in(documents, "mypy", folder);
    const std::string namespaces = is_true(pytest["consider_namespace_packages"]) ? pytest.file
                                   : is_true(mypy["explicit_package_bases"])      ? mypy.file
                                                                                  : "";
    add(folder, namespaces, !namespaces.empty());
}

}  // namespace

std::string distribution_name(std::string_view written) {
    static const RE2 kSeparators(R"([-_.]+)");
    std::string name = absl::AsciiStrToLower(written);
    RE2::GlobalReplace(&name, kSeparators, "-");
    return name;
}

const Subproject& Layout::subproject_of(std::string_view path) const {
    return *std::ranges::find_last_if(subprojects, [&](const Subproject& each) {
                return lies_in(path, each.folder);
            }).begin();
}

std::optional<int> Layout::oldest_minor(std::string_view path) const {
    std::optional<int> minor;
    for (const Subproject& each : subprojects) {
        if (lies_in(path, each.folder) && each.oldest_minor) minor = each.oldest_minor;
    }
    return minor;
}

Layout read_layout(Documents& documents, const Settings& settings, const std::vector<std::string>& paths) {
    const auto read_ahead = [&](const std::set<std::string>& folders) {
        Folders names = settings_file_names();
        names.append_range(std::array{"setup.py", "ruff.toml", ".ruff.toml", "tox.toml", "noxfile.py"});
        Folders files;
        for (const std::string& folder : folders) {
            for (const std::string& name : names) files.push_back(joined(folder, name));
        }
        documents.read_ahead(files);
    };
    read_ahead({""});
    const std::set<std::string> folders = find_subprojects(documents, paths);
    read_ahead(folders);

    Layout layout;
    for (const std::string& root : settings.import_roots)
        layout.roots.push_back({path_from("", root).value_or(""), "docent.yml", true});
    for (const std::string& folder : folders) {
        const Packaging packaging(documents, folder);
        layout.subprojects.push_back(describe(documents, folder, packaging));
        add_dependencies(layout.subprojects.back(), packaging);
        if (settings.import_roots.empty()) add_roots(layout, documents, layout.subprojects.back(), packaging);
    }
    return layout;
}

}  // namespace docent::checks
