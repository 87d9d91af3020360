#include "checks/python/types/scope.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// Re-exports followed for one name. It also ends import cycles.
constexpr int kMaxHops = 6;
/// Aliases within aliases, and the length of one spelt out. Each may name the one before it twice.
constexpr int kMaxAliasDepth = 24;
constexpr std::size_t kMaxAliasLength = 2000;
constexpr std::size_t kMaxAncestors = 64;

/// "pkg.a.B.c" for `B.c` after `from pkg.a import B`.
std::string imported_name(const Import& import, std::string_view dotted) {
    const std::string_view rest = dotted.substr(first_part(dotted).size());
    if (!import.name.empty()) {
        return absl::StrCat(import.module, import.module.ends_with('.') ? "" : ".", import.name, rest);
    }
    return import.alias->asname().empty() ? std::string(dotted) : absl::StrCat(import.module, rest);
}

bool is_capitalised(std::string_view name) {
    return !name.empty() && absl::ascii_isupper(name.front()) &&
           std::ranges::any_of(name, absl::ascii_islower);
}

/// The class of `Point = namedtuple("Point", ...)`. Unknown for any other statement.
Type made_tuple(const Binding& binding) {
    const Node* call = binding.node->is(Ast::Assign) ? binding.node->child(Field::Value) : nullptr;
    if (call == nullptr || !one_of(callee(*call), {"namedtuple", "NamedTuple"})) return {};
    const std::string_view name = binding.node->child(Field::Targets)->id();
    const Node* own_name = call->child(Field::Args);
    if (own_name == nullptr || own_name->value() != name) return {};
    const Scope& scope = *binding.scope;
    return {.name = absl::StrCat(scope.package(), ".", name),
            .nature = Type::Nature::Open,
            .home = scope.others().project().module_name(scope.path()).dotted};
}

Type type_of(const Binding& binding) {
    if (binding.node->is(Ast::ClassDef)) {
        // In an annotation, such a name means what checkers are told.
        const bool stands_in =
            std::ranges::contains(binding.scope->module().imports(), binding.node->name(), &Import::bound);
        return stands_in ? Type{} : binding.scope->instance_of(*binding.node);
    }
    const Node* value = binding.node->child(Field::Value);
    if (value == nullptr || value->is(Ast::Call)) return made_tuple(binding);
    return read_annotation(*binding.scope, *value);
}

}  // namespace

bool Lineage::includes(std::string_view last_name) const {
    return std::ranges::contains(rest, last_name, last_part);
}

Scope::Scope(Scopes& others, std::string path, ModulePtr module)
    : others_(others),
      path_(std::move(path)),
      module_(std::move(module)),
      package_(first_part(others.project().module_name(path_).dotted)),
      bindings_(own_bindings(module_->root())) {
    for (auto& [name, nodes] : bindings_)
        std::erase_if(nodes,
                      [](const Node* node) { return node->is(Ast::Alias) || node->context == Context::Del; });
    std::erase_if(bindings_, [](const auto& entry) { return entry.second.empty(); });
}

const Import* Scope::import_of(std::string_view name) const {
    const auto found = std::ranges::find(module_->imports(), name, &Import::bound);
    return found == module_->imports().end() ? nullptr : &*found;
}

bool Scope::binds(std::string_view name) const {
    return bindings_.contains(name) || import_of(name) != nullptr;
}

const Node* Scope::own(std::string_view name) const {
    const auto found = bindings_.find(name);
    if (found == bindings_.end() || found->second.size() != 1) return nullptr;
    const Node* node = found->second.front();
    // A subclass that only checkers are told is something else is still what runs.
    const Import* import = import_of(name);
    if (import != nullptr &&
        (node->child(Field::Bases) == nullptr || !under_type_checking(*import->statement)))
        return nullptr;
    if (node->is(Ast::Name)) node = node->parent;
    const bool plain =
        node->is_function() || node->is(Ast::ClassDef, Ast::Assign, Ast::AnnAssign, Ast::TypeAlias);
    return plain ? node : nullptr;
}

Binding Scope::lookup(std::string_view dotted, int depth) const {
    const std::string_view head = first_part(dotted);
    if (bindings_.contains(head)) return {this, head == dotted ? own(head) : nullptr};
    const Import* import = import_of(head);
    return import == nullptr ? Binding{} : lookup_in_full(imported_name(*import, dotted), depth);
}

Binding Scope::lookup_in_full(std::string_view dotted, int depth) const {
    if (depth > kMaxHops) return {};
    const std::size_t dots = dotted.find_first_not_of('.');
    for (std::size_t cut = dotted.rfind('.'); cut != std::string_view::npos;
         cut = dotted.rfind('.', cut - 1)) {
        if (const auto path = others_.project().locate(dotted.substr(0, std::max(cut, dots)), path_)) {
            const Scope* other = others_.of(*path);
            return other == nullptr ? Binding{} : other->lookup(dotted.substr(cut + 1), depth + 1);
        }
        if (cut < dots) break;
    }
    return {};
}

Type Scope::named(std::string_view dotted) const {
    // The entry is unknown while it is worked out, which ends an alias that refers to itself.
    const auto [entry, is_new] = types_.try_emplace(std::string(dotted));
    if (!is_new || resolving_ >= kMaxAliasDepth) return entry->second;
    ++resolving_;
    Type type = resolve(dotted);
    --resolving_;
    if (identity(type).size() <= kMaxAliasLength) entry->second = std::move(type);
    return entry->second;
}

Type Scope::resolve(std::string_view dotted) const {
    const std::string_view head = first_part(dotted);
    if (!binds(head)) return head == dotted ? known_class(dotted) : Type{};
    const Import* import = bindings_.contains(head) ? nullptr : import_of(head);
    std::string full = import == nullptr ? "" : imported_name(*import, dotted);
    if (full.starts_with('.')) full = package_ + full;
    if (Type listed = known_class(full); listed.known()) return listed;
    if (const Binding binding = lookup(dotted)) return type_of(binding);
    const bool foreign_class = full.contains('.') &&
                               !one_of(first_part(full), {"typing", "typing_extensions", "numbers"}) &&
                               is_used_as_class(last_part(dotted));
    return foreign_class ? Type{.name = class_name(full), .nature = Type::Nature::Open} : Type{};
}

Type Scope::named_in_full(std::string_view dotted) const {
    if (Type listed = known_class(dotted); listed.known()) return listed;
    const Binding binding = lookup_in_full(dotted, 0);
    if (binding)
        return binding.node->is(Ast::ClassDef) ? binding.scope->class_type(*binding.node)
                                               : made_tuple(binding);
    const std::string_view name = last_part(dotted);
    if (name == dotted && !is_capitalised(name)) return {};
    return {.name = class_name(dotted),
            .nature = Type::Nature::Open,
            .home = std::string(dotted.substr(0, dotted.size() - name.size() - 1))};
}

// A name from a compiled or absent module may be an alias or a Protocol, unless the module calls it.
bool Scope::is_used_as_class(std::string_view name) const {
    if (!is_capitalised(name)) return false;
    if (!used_as_classes_) {
        used_as_classes_.emplace();
        for (const Node* call : find_all(module_->root(), Ast::Call))
            used_as_classes_->emplace(callee(*call));
    }
    return used_as_classes_->contains(name);
}

void Scope::add_bases(const Node& class_def, Lineage& lineage) const {
    for (const Node* base : class_def.children(Field::Bases)) {
        const std::string dotted = dotted_name(base->is(Ast::Subscript) ? base->child(Field::Value) : base);
        if (one_of(last_part(dotted), {"object", "Generic", "ABC"})) continue;
        const Binding found = lookup(dotted);
        if (!found || !found.node->is(Ast::ClassDef) || lineage.classes.size() >= kMaxAncestors) {
            lineage.rest.push_back(module_->resolve(dotted));
        } else if (!std::ranges::contains(lineage.classes, found.node, &Binding::node)) {
            lineage.classes.push_back(found);
            found.scope->add_bases(*found.node, lineage);
        }
    }
}

Lineage Scope::lineage(const Node& class_def) const {
    Lineage lineage;
    add_bases(class_def, lineage);
    return lineage;
}

Type Scope::instance_of(const Node& class_def) const {
    const auto is_metaclass = [](const Node* keyword) { return keyword->arg() == "metaclass"; };
    const bool structural = lineage(class_def).includes("Protocol") ||
                            std::ranges::any_of(class_def.children(Field::Keywords), is_metaclass);
    return structural ? Type{} : class_type(class_def);
}

Type Scope::class_type(const Node& class_def) const {
    const Lineage bases = lineage(class_def);
    Type type{.name = absl::StrCat(package_, ".", class_def.name()), .definition = &class_def, .owner = this};
    for (const auto& [scope, node] : bases.classes) {
        type.ancestors.push_back(absl::StrCat(scope->package(), ".", node->name()));
    }
    for (const std::string& name : bases.rest) {
        const bool record = last_part(name) == "TypedDict";
        const Type base = known_class(record ? "dict" : last_part(name) == "NamedTuple" ? "tuple" : name);
        type.ancestors.push_back(base.known() ? base.name : class_name(name));
        type.ancestors.append_range(base.ancestors);
        if (record) type.nature = Type::Nature::Record;
        if (!base.known() || base.nature == Type::Nature::Open) type.nature = Type::Nature::Open;
    }
    return type;
}

const Scope* Scopes::of(const std::string& path) {
    const ModulePtr module = project_.load(path);
    return module == nullptr || module->error() ? nullptr : &of(path, module);
}

const Scope& Scopes::of(const std::string& path, const ModulePtr& module) {
    auto& scope = scopes_[{path, module.get()}];
    if (scope == nullptr) scope = std::make_unique<Scope>(*this, path, module);
    return *scope;
}

}  // namespace docent::checks::evidence
