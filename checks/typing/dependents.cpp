#include "checks/typing/dependents.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/project/file_roles.hpp"
#include "checks/project/import_words.hpp"
#include "checks/project/path_filter.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::typing {

namespace {

using Names = std::set<std::string>;

/// All of a `def` or `class` statement but its body.
std::string heading_of(const Definition& definition) {
    std::string heading = fmt::format("{} {}", definition.key, std::to_underlying(definition.node->kind));
    for (const Node* part : definition.node->nodes) {
        if (part->field != Field::Body) heading += shape(*part);
    }
    return heading;
}

/// What other modules can see of this one, by the definition that holds each part.
std::map<std::string, Names> interface_of(const Module& module) {
    std::map<std::string, Names> parts;
    for (const Definition& definition : module.definitions()) {
        if (definition.inner) continue;
        if (definition.parent != nullptr) parts[definition.parent->key].insert(heading_of(definition));
        // A checker infers the result of a function that does not declare it.
        const bool inferred = definition.is_function() && definition.node->child(Field::Returns) == nullptr;
        for (const Node* node : semantic::own_nodes(*definition.node)) {
            const Node* target = node->child(node->is(Ast::Assign) ? Field::Targets : Field::Target);
            const bool binds = node->is(Ast::Assign, Ast::AnnAssign, Ast::TypeAlias);
            if (definition.is_function()) {
                const bool sets = binds && target != nullptr && target->is(Ast::Attribute);
                if (sets || (inferred && node->is(Ast::Return)))
                    parts[definition.parent->key].insert(shape(*node));
            } else if (binds || node->is(Ast::Alias)) {
                parts[definition.key].insert(fmt::format("{} {}", node->parent->module(), shape(*node)));
            }
        }
    }
    return parts;
}

/// A new name at the top breaks nobody. A new member may: it can be abstract, or clash with a subclass's.
bool changes_interface(const ChangedFile& file) {
    if (!file.base) return file.is_stub();
    auto now = interface_of(*file.head);
    return file.path != file.base_path ||
           std::ranges::any_of(interface_of(*file.base), [&](const auto& before) {
               const auto& [owner, parts] = before;
               return owner.empty() ? !std::ranges::includes(now[owner], parts) : now[owner] != parts;
           });
}

/// Those of `paths` from which a chain of imports leads to one of these words.
Names importers_of(std::vector<std::string> words, const std::vector<std::string>& paths,
                   const Snapshot& files) {
    std::map<std::string, std::vector<const std::string*>> importers;
    for (const std::string& path : paths) {
        for (const std::string& word : imported_words(path, files.read(path).value_or("")))
            importers[word].push_back(&path);
    }
    Names reached;
    while (!words.empty()) {
        const auto found = importers.extract(words.back());
        words.pop_back();
        if (found.empty()) continue;
        for (const std::string* path : found.mapped()) {
            if (reached.insert(*path).second) words.push_back(import_word(*path));
        }
    }
    return reached;
}

std::string declared_types(const Definition& function) {
    std::string types;
    for (const Node* argument : function.node->child(Field::Args)->nodes) {
        if (const Node* annotation = argument->child(Field::Annotation)) types += shape(*annotation);
    }
    const Node* result = function.node->child(Field::Returns);
    return result == nullptr ? types : types + shape(*result);
}

/// The top-level names behind which a function that was there before has other annotations.
Names retyped_names(const ChangedFile& file) {
    Names names;
    for (const Definition& function : file.head->definitions()) {
        const Definition* before = function.is_function() ? file.before(function) : nullptr;
        if (before != nullptr && before->is_function() && declared_types(*before) != declared_types(function))
            names.emplace(semantic::first_part(function.name));
    }
    return names;
}

std::string package_of(const ChangedFile& file) {
    return std::filesystem::path(file.module.root) / semantic::first_part(file.module.dotted);
}

Names callers_in_package(const Change& change) {
    std::map<std::string, Names> retyped;  // by the package's folder
    for (const ChangedFile& file : change.files) {
        if (Names names = retyped_names(file); !names.empty()) retyped[package_of(file)].merge(names);
    }
    Names callers;
    for (const auto& [package, names] : retyped) {
        const RE2 call(R"(\b(?:)" + absl::StrJoin(names, "|") + R"()[(.])");
        for (const std::string& path : python_files(change.head->files(), package)) {
            if (!is_test(path) && RE2::PartialMatch(change.head->files().read(path).value_or(""), call))
                callers.insert(path);
        }
    }
    return callers;
}

Names importers_in_scope(const Change& change, const Choice& choice) {
    std::vector<std::string> words;
    Names packages;
    for (const ChangedFile& file : change.files) {
        if (!changes_interface(file)) continue;
        words.insert(words.end(), {import_word(file.path), import_word(file.base_path)});
        packages.insert(package_of(file) + "/");
    }
    // Files that are deleted or excluded are not read, so any of them may have.
    const PathFilter filter({}, change.settings.exclude);
    for (const PathChange& path : change.paths) {
        if (!is_python(path.base_path) || (!path.path.empty() && filter.admits(path.path))) continue;
        words.push_back(import_word(path.base_path));
        packages.insert(package_of({.module = change.base->module_name(path.base_path)}) + "/");
    }
    if (words.empty() || (change.habits->checkers.empty() && change.settings.typing.checker == "auto"))
        return {};
    // A chain may pass through a file of the same package that is not checked itself.
    std::vector<std::string> paths = python_files(change.head->files(), "");
    Names checked;
    std::erase_if(paths, [&](const std::string& path) {
        if (!choice.binding(path).empty()) return !checked.insert(path).second;
        return std::ranges::none_of(packages,
                                    [&](const std::string& package) { return path.starts_with(package); });
    });
    Names reached = importers_of(std::move(words), paths, change.head->files());
    std::erase_if(reached, [&](const std::string& path) { return !checked.contains(path); });
    return reached;
}

}  // namespace

std::vector<std::string> find_dependents(const Change& change, const Choice& choice) {
    if (change.mode == Mode::Audit) return {};
    Names paths = importers_in_scope(change, choice);
    paths.merge(callers_in_package(change));
    for (const PathChange& changed : change.paths) paths.erase(changed.path);
    const PathFilter filter({}, change.settings.exclude);
    std::erase_if(paths, [&](const std::string& path) {
        return !filter.admits(path) || !change.head->files().is_file(path);
    });
    return {std::from_range, paths};
}

}  // namespace docent::checks::typing
