#include "checks/rules/typing/dangling_imports.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "checks/project/file_roles.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::typing {

namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

struct Removals {
    Names modules;                       // by their paths in the base
    std::map<std::string, Names> names;  // by path
};

Names run_time_names(const Module& module) {
    Names names;
    for (const auto& [name, binders] : semantic::own_bindings(module.root())) {
        if (!std::ranges::all_of(binders, [](const Node* each) { return under_type_checking(*each); }))
            names.emplace(name);
    }
    return names;
}

bool makes_names(const Module& module) {
    static const RE2 kDynamic(
        R"((?m)\b(globals|locals|vars|exec)\(|sys\.modules|import +\*|^\s*global |^(def )?__getattr__\b|\b__name__[,)]|global_enum)");
    // A logger is named after its module, and adds nothing to it.
    std::string text(module.text().str());
    RE2::GlobalReplace(&text, R"((?i)logger\(__name__)", "");
    return RE2::PartialMatch(text, kDynamic);
}

/// A build may make the module now, or some code may register another under its name.
bool may_come_otherwise(const Change& change, const fs::path& module) {
    static const RE2 kBuildFile(
        R"((^|/)(\.gitignore|setup\.py|pyproject\.toml|meson\.build|CMakeLists\.txt|Cargo\.toml)$)");
    const Snapshot& files = change.head->files();
    const std::string stem = module.stem();
    const auto is_twin = [&](const std::string& name) { return semantic::first_part(name) == stem; };
    return std::ranges::any_of(files.list(module.parent_path().native()), is_twin) ||
           (stem == "__init__" && files.is_directory(module.parent_path().native())) ||
           std::ranges::any_of(change.paths, [&](const PathChange& other) {
               const bool builds = RE2::PartialMatch(other.path, kBuildFile);
               return (builds || is_python(other.path)) &&
                      files.read(other.path).value_or("").contains(builds ? stem : "sys.modules[");
           });
}

Removals removals_of(const Change& change) {
    Removals removed;
    for (const PathChange& path : change.paths) {
        if (!path.base_path.ends_with(".py") || !is_shipped(*change.base, path.base_path)) continue;
        if (!change.head->files().is_file(path.base_path)) {
            if (!may_come_otherwise(change, path.base_path)) removed.modules.insert(path.base_path);
            continue;
        }
        const ChangedFile* file = change.find(path.base_path);
        if (file == nullptr || !file->base || file->base_path != file->path) continue;
        Names names = run_time_names(*file->base);
        for (const std::string& kept : run_time_names(*file->head)) names.erase(kept);
        names.erase("*");
        if (!names.empty() && !makes_names(*file->head)) removed.names[file->path] = std::move(names);
    }
    return removed;
}

/// Matches the text of any file that may import them, so that few are parsed.
std::string importing_pattern(const Removals& removed) {
    const auto word_for = [](const fs::path& path) {
        return RE2::QuoteMeta(
            (path.stem() == "__init__" ? path.parent_path().filename() : path.stem()).native());
    };
    std::vector<std::string> ways;
    for (const std::string& path : removed.modules)
        ways.push_back(fmt::format(R"((from|import) ([^(\n]*\([^)]*|.*)\b{}\b)", word_for(path)));
    for (const auto& [path, names] : removed.names) {
        ways.push_back(fmt::format(R"(from ([\w.]*\b{}|\.+) +import\b *(\([^)]*|.*)\b({})\b)", word_for(path),
                                   absl::StrJoin(names, "|")));
    }
    return fmt::format("(?m)^({})", absl::StrJoin(ways, "|"));
}

std::optional<Message> loss_of(const Change& change, const Removals& removed, const std::string& path,
                               const Import& import) {
    const auto gone = [&](const std::string& module) {
        const std::string was = change.base->locate(module, path).value_or("");
        return removed.modules.contains(was) && !change.head->locate(module, path)
                   ? std::optional(Message{"type_error.module_gone", {{"module", was}}})
                   : std::nullopt;
    };
    if (auto message = gone(import.module); message || import.name.empty()) return message;
    const std::string inner = import.module + (import.module.ends_with('.') ? "" : ".") + import.name;
    const auto home = change.head->locate(import.module, path);
    if (!home || change.head->locate(inner, path)) return std::nullopt;
    if (removed.names.contains(*home) && removed.names.at(*home).contains(import.name))
        return Message{"type_error.name_gone", {{"module", *home}, {"name", import.name}}};
    auto message = gone(inner);
    const ModulePtr package = message && *home != path ? change.head->load(*home) : nullptr;
    if (package && (makes_names(*package) || run_time_names(*package).contains(import.name)))
        return std::nullopt;
    return message;
}

bool checker_objects(const rules::Facts& facts, const std::string& path, LineRange lines) {
    const auto checked = facts.typing.files.find(path);
    return checked != facts.typing.files.end() && checked->second.scrutiny == Scrutiny::Binding &&
           std::ranges::any_of(checked->second.errors, [&](const Diagnostic& error) {
               return error.is_new && !error.tolerated && lines.contains(error.span.begin.line);
           });
}

/// An example that dies of this import has its remark, on the lines that the change wrote.
bool example_shows_it(const rules::Facts& facts, const std::string& path, LineRange lines) {
    return std::ranges::any_of(facts.examples.breakages, [&](const examples::Breakage& breakage) {
        return breakage.run.stop && !breakage.run.doubt &&
               std::ranges::any_of(breakage.run.stop->error.frames, [&](const examples::Frame& frame) {
                   return frame.path == path && lines.contains(frame.line);
               });
    });
}

}  // namespace

std::vector<rules::Remark> find_dangling_imports(const rules::Facts& facts) {
    const Change& change = facts.change;
    const Removals removed = removals_of(change);
    if (removed.modules.empty() && removed.names.empty()) return {};
    const RE2 importing(importing_pattern(removed));
    const PathFilter filter({}, change.settings.exclude);
    std::vector<rules::Remark> remarks;
    for (const std::string& path : python_files(change.head->files(), "")) {
        if (!path.ends_with(".py") || !filter.admits(path) ||
            !RE2::PartialMatch(change.head->files().read(path).value_or(""), importing) ||
            !(is_test(path) || is_shipped(*change.head, path)))
            continue;
        const ChangedFile* file = change.find(path);
        const ModulePtr module = file != nullptr ? file->head : change.head->load(path);
        if (!module) continue;
        const Node* reported = nullptr;
        for (const Import& import : module->imports()) {
            if (import.statement->parent != &module->root() || import.statement == reported) continue;
            auto message = loss_of(change, removed, path, import);
            const LineRange lines = import.statement->span.lines();
            if (!message || checker_objects(facts, path, lines) || example_shows_it(facts, path, lines))
                continue;
            reported = import.statement;
            remarks.push_back({.path = path,
                               .lines = import.alias->span.lines(),
                               .subject = import.module + " " + import.name,
                               .message = *std::move(message)});
        }
    }
    return remarks;
}

}  // namespace docent::checks::typing
