// What the names at the top of a module stand for, followed through the project's own imports.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/python/semantic/module_finder.hpp"
#include "checks/python/types/type.hpp"

namespace docent::checks::evidence {

class Scope;
class Scopes;

/// A class, function or assignment, with the scope in which to read it.
struct Binding {
    const Scope* scope = nullptr;
    const Node* node = nullptr;

    explicit operator bool() const { return node != nullptr; }
};

/// What a class inherits from.
struct Lineage {
    std::vector<Binding> classes;   ///< Its ancestors in the project, nearest first.
    std::vector<std::string> rest;  ///< The full names of the others, less `object`, `Generic` and `ABC`.

    [[nodiscard]] bool includes(std::string_view last_name) const;
};

/// Resolves names on demand, and remembers the answers. Not thread-safe.
class Scope {
public:
    Scope(Scopes& others, std::string path, ModulePtr module);

    [[nodiscard]] const Module& module() const { return *module_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    /// The top package, or the module's name if it is in none.
    [[nodiscard]] const std::string& package() const { return package_; }
    [[nodiscard]] Scopes& others() const { return others_; }

    /// Whether the module defines or imports the name, and so hides any builtin.
    [[nodiscard]] bool binds(std::string_view name) const;
    /// The statement of this module that binds the name; null if none does, or several.
    [[nodiscard]] const Node* own(std::string_view name) const;
    /// The one statement that a dotted name leads to, here or elsewhere in the project.
    [[nodiscard]] Binding lookup(std::string_view dotted) const { return lookup(dotted, 0); }
    /// The type that a dotted name means in an annotation, with aliases spelt out.
    [[nodiscard]] Type named(std::string_view dotted) const;
    /// The same for a name that starts with its package, whether or not this module imports it.
    [[nodiscard]] Type named_in_full(std::string_view dotted) const;
    /// Unknown if objects that do not inherit from the class may count as its own.
    [[nodiscard]] Type instance_of(const Node& class_def) const;
    /// Never unknown: for what is to be written, not judged.
    [[nodiscard]] Type class_type(const Node& class_def) const;
    [[nodiscard]] Lineage lineage(const Node& class_def) const;

private:
    [[nodiscard]] const Import* import_of(std::string_view name) const;
    [[nodiscard]] Binding lookup(std::string_view dotted, int depth) const;
    [[nodiscard]] Binding lookup_in_full(std::string_view dotted, int depth) const;
    [[nodiscard]] Type resolve(std::string_view dotted) const;
    [[nodiscard]] bool is_used_as_class(std::string_view name) const;
    void add_bases(const Node& class_def, Lineage& lineage) const;

    Scopes& others_;
    std::string path_;
    ModulePtr module_;
    std::string package_;
    Bindings bindings_;  // All but imports.
    mutable std::map<std::string, Type, std::less<>> types_;
    mutable int resolving_ = 0;
    mutable std::optional<std::set<std::string, std::less<>>> used_as_classes_;
};

/// Owns the scopes of one version of a project.
class Scopes {
public:
    explicit Scopes(const ModuleFinder& project) : project_(project) {}

    [[nodiscard]] const ModuleFinder& project() const { return project_; }
    /// Null if the file is missing or does not parse.
    [[nodiscard]] const Scope* of(const std::string& path);
    /// For a file that is parsed already, or an example in it.
    [[nodiscard]] const Scope& of(const std::string& path, const ModulePtr& module);

private:
    const ModuleFinder& project_;
    std::map<std::pair<std::string, const Module*>, std::unique_ptr<Scope>> scopes_;
};

}  // namespace docent::checks::evidence
