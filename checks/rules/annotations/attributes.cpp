// Attributes that are declared but never set, and set but never declared.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/clues.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/uses.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/python/types/words.hpp"
#include "checks/rules/annotations/checks.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Whether declarations in the class body may be fields, which something other than its methods acts on.
bool has_fields(const Definition& class_def, const Lineage& lineage) {
    const auto is_field_maker = [](std::string_view name) {
        return one_of(last_part(name), {"Protocol", "TypedDict", "NamedTuple", "Struct"}) ||
               name.ends_with("Model") || name.ends_with("Settings") || name.ends_with("Enum");
    };
    return is_wrapped(class_def) || class_def.node->child(Field::Keywords) != nullptr ||
           std::ranges::any_of(lineage.rest, is_field_maker);
}

std::vector<const Node*> stores_of(const Module& module, const Node& class_def, std::string_view name) {
    std::vector<const Node*> stores = self_attributes(module, class_def);
    std::erase_if(stores,
                  [&](const Node* use) { return use->attr() != name || use->context != Context::Store; });
    return stores;
}

bool provides(const Binding& class_def, std::string_view name) {
    return class_member(*class_def.node, name) != nullptr ||
           !stores_of(class_def.scope->module(), *class_def.node, name).empty();
}

/// Whether the class can have attributes that its source does not spell out.
bool is_dynamic(const Node& class_def) {
    bool found = false;
    walk(class_def, [&](const Node& node) {
        found |= one_of(callee(node), {"setattr", "__setattr__", "vars"}) || node.attr() == "__dict__" ||
                 one_of(node.name(), {"__getattr__", "__getattribute__"});
        return !found;
    });
    return found;
}

/// Whether code other than the class's own methods may set it: a subclass, a factory, `setattr` by name.
bool is_set_elsewhere(const Scope& scope, const Node& class_def, std::string_view name) {
    const Module& module = scope.module();
    for (const Definition& other : module.definitions()) {
        if (other.is_class() && other.node != &class_def && provides({&scope, other.node}, name) &&
            std::ranges::contains(scope.lineage(*other.node).classes, &class_def, &Binding::node)) {
            return true;
        }
    }
    bool found = false;
    walk(module.root(), [&](const Node& node) {
        const Definition* owner =
            node.attr() == name && !is_load(node) ? &module.definition_at(node.span.begin.line) : nullptr;
        const bool on_another_self = owner != nullptr &&
                                     is_name(node.child(Field::Value), self_name(*owner)) &&
                                     owner->parent->node != &class_def;
        found |= (owner != nullptr && !on_another_self) ||
                 (node.is_string() && node.value() == name && callee(*node.parent).contains("setattr"));
        return !found;
    });
    return found;
}

/// Whether `__init__` takes a parameter of that name and hands it to no other initialiser.
bool is_swallowed_argument(const Definition& init, std::string_view name) {
    return parameter(init, name) && std::ranges::none_of(mentions(*init.node, name), [](const Node* use) {
               const Node* call = use->parent->is(Ast::Keyword) ? use->parent->parent : use->parent;
               return callee(*call) == "__init__";
           });
}

bool is_phantom(const Scope& scope, const Definition& class_def, std::string_view name) {
    const Module& module = scope.module();
    const Node& node = *class_def.node;
    const Definition* init = module.find(class_def.name + ".__init__");
    const Lineage lineage = scope.lineage(node);
    // A class that sets nothing itself only describes an interface.
    const auto uses = self_attributes(module, node);
    const bool initialises = (init != nullptr && init->is_function()) ||
                             !std::ranges::all_of(uses, [](const Node* use) { return is_load(*use); });
    if (!initialises || has_fields(class_def, lineage) || is_dynamic(node)) return false;
    const auto binds_it = [&](const Node* member) {
        if (member->is_function()) return member->name() == name;
        return is_name(member, name) && !is_load(*member) && member->parent->child(Field::Value) != nullptr;
    };
    if (std::ranges::any_of(own_nodes(node), binds_it) || is_set_elsewhere(scope, node, name) ||
        std::ranges::any_of(lineage.classes, [&](const Binding& base) { return provides(base, name); })) {
        return false;
    }
    if (init != nullptr && is_swallowed_argument(*init, name)) return true;
    // Otherwise it may be a promise that a base class, or a subclass in another file, keeps.
    const bool closed =
        lineage.rest.empty() &&
        std::ranges::none_of(lineage.classes, [](const Binding& base) { return is_dynamic(*base.node); });
    const bool is_base = class_def.name.contains("Base") || class_def.name.contains("Mixin") ||
                         std::ranges::any_of(methods(module, node), [](const Definition* method) {
                             return is_placeholder(*method);
                         });
    return closed && !is_base;
}

/// The first assignment to each public attribute that nothing declares.
std::vector<const Node*> undeclared_attributes(const Scope& scope, const Definition& class_def) {
    std::vector<const Node*> found;
    std::vector<const Node*> uses = self_attributes(scope.module(), *class_def.node);
    std::set<std::string_view> seen;
    for (const Node* use : uses) {
        if (use->parent->is(Ast::AnnAssign) && !is_load(*use)) seen.insert(use->attr());
    }
    for (const Node* use : uses) {
        const std::string_view name = use->attr();
        if (use->context != Context::Store || use->parent->is(Ast::AugAssign) || name.starts_with('_') ||
            !seen.insert(name).second)
            continue;
        if (class_member(*class_def.node, name) == nullptr) found.push_back(use);
    }
    if (found.empty()) return {};
    const Lineage lineage = scope.lineage(*class_def.node);
    if (has_fields(class_def, lineage)) return {};
    std::erase_if(found, [&](const Node* store) {
        // Outside `__init__` it may be an attribute of a base that cannot be seen.
        const bool in_init = scope.module().definition_at(store->span.begin.line).name.ends_with(".__init__");
        return (!in_init && !lineage.rest.empty()) ||
               std::ranges::any_of(lineage.classes,
                                   [&](const Binding& base) { return provides(base, store->attr()); });
    });
    return found;
}

/// What a plain assignment stores, or the matching part of `a, b = x, y`.
const Node* stored_value(const Node& store) {
    const Node* values = store.parent->is(Ast::Tuple) ? assigned_value(*store.parent) : nullptr;
    if (values == nullptr) return assigned_value(store);
    const auto& targets = store.parent->nodes;
    if (!values->is(Ast::Tuple) || values->nodes.size() != targets.size()) return nullptr;
    return values->nodes[static_cast<std::size_t>(std::ranges::find(targets, &store) - targets.begin())];
}

/// A parameter whose annotation is contradicted counts with the type that it should have.
Type stored_type(const ReviewedFile& reviewed, const Node& store) {
    const Node* value = stored_value(store);
    if (value == nullptr) return {};
    const Definition& method = reviewed.module.definition_at(store.span.begin.line);
    if (const auto given = parameter(method, value->id()); given && reviewed.typed(method, *given)) {
        if (auto found = weigh_parameter(reviewed.facts, subject_of(reviewed.scope, method), *given))
            return found->better;
    }
    return Inference(reviewed.scope).of(*value);
}

Spelling attribute_type(const ReviewedFile& reviewed, const Definition& class_def, std::string_view name) {
    std::vector<Type> types;
    for (const Node* store : stores_of(reviewed.module, *class_def.node, name)) {
        if (!store->parent->is(Ast::AugAssign)) types.push_back(stored_type(reviewed, *store));
    }
    // Like a type checker, go by the first value where later ones cannot be told.
    if (types.front().known() && !types.front().is("None"))
        std::erase_if(types, [](const Type& type) { return !type.known(); });
    const Type type = types.size() == 1 ? types.front() : union_of(types);
    const auto spelling = type.is("None") ? std::nullopt : spell(type, reviewed.scope, class_def.lines.first);
    return spelling.value_or(Spelling{"Any", {{"typing", "Any"}}});
}

/// Below the declarations that the class has, or else below its docstring.
Proposal declare(const ReviewedFile& reviewed, const Definition& class_def,
                 const std::vector<std::string_view>& names) {
    const Module& module = reviewed.module;
    const auto body = class_def.node->children(Field::Body);
    const auto next = std::ranges::find_if(body, [](const Node* statement) {
        return !statement->is(Ast::AnnAssign) && !is_docstring(*statement);
    });
    const Node* previous = next == body.begin() ? nullptr : *(next - 1);
    const int line =
        (previous == nullptr ? header(module, class_def).span.end.line : previous->span.end.line) + 1;

    Proposal proposal;
    std::string text = previous != nullptr && is_docstring(*previous) ? "\n" : "";
    for (const std::string_view name : names) {
        const Spelling type = attribute_type(reviewed, class_def, name);
        absl::StrAppend(&text, module.text().indent(body.back()->span.begin.line), name, ": ", type.text,
                        "\n");
        proposal.imports.append_range(type.imports);
    }
    if (!module.text().line(line).empty()) text += "\n";
    proposal.splices.push_back({{{line, 0}, {line, 0}}, std::move(text)});
    return proposal;
}

}  // namespace

std::vector<Remark> phantom_attribute(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition& class_def : reviewed.module.definitions()) {
        if (!class_def.is_class()) continue;
        const Definition* before = reviewed.file.before(class_def);
        for (const Node* statement : class_def.node->children(Field::Body)) {
            if (!statement->is(Ast::AnnAssign) || statement->child(Field::Value) != nullptr ||
                !reviewed.file.wrote(statement->span.lines()))
                continue;
            const std::string name(statement->child(Field::Target)->id());
            if (name.empty() || name.starts_with("__") ||
                reviewed.module.source(*statement).contains("ClassVar") ||
                (before != nullptr && class_member(*before->node, name) != nullptr)) {
                continue;
            }
            const Scope* code_scope = implementation_of(reviewed.scope);
            const Definition* code =
                code_scope == nullptr ? nullptr : code_scope->module().find(class_def.key);
            if (code == nullptr || !code->is_class() || !is_phantom(*code_scope, *code, name)) continue;
            remarks.push_back(
                {.lines = statement->span.lines(),
                 .subject = name,
                 .message = {.key = "annotations.phantom_attribute",
                             .args = {{"name", name}, {"class", class_def.name}}},
                 .proposal = Proposal{.splices = {{whole_lines(statement->span.lines()), ""}}}});
        }
    }
    return remarks;
}

std::vector<Remark> missing_instance_attribute(const ReviewedFile& reviewed) {
    const ChangedFile& file = reviewed.file;
    if (!reviewed.is_annotated() || reviewed.facts.change.head->files().is_file(file.path + "i")) return {};
    const bool whole_file = reviewed.is_being_annotated();
    std::vector<Remark> remarks;
    for (const Definition& class_def : reviewed.module.definitions()) {
        if (!class_def.is_class() || !file.wrote(class_def.lines) || !is_public(reviewed.module, class_def))
            continue;
        const auto is_typed = [](const Definition* method) { return !annotations_of(*method).empty(); };
        if (std::ranges::none_of(methods(reviewed.module, *class_def.node), is_typed)) continue;
        std::vector<const Node*> stores = undeclared_attributes(reviewed.scope, class_def);
        if (!whole_file)
            std::erase_if(stores, [&](const Node* store) { return !file.wrote(store->span.lines()); });
        if (stores.empty()) continue;
        std::vector<std::string_view> names;
        names.reserve(stores.size());
        for (const Node* store : stores) names.push_back(store->attr());
        const Definition& method = reviewed.module.definition_at(stores.front()->span.begin.line);
        const LineRange signature = header(reviewed.module, method).span.lines();
        remarks.push_back(
            {.lines = stores.front()->span.lines(),
             .message = {.key = "annotations.missing_attribute",
                         .args = {{"class", class_def.name}, {"names", absl::StrJoin(names, "\n")}}},
             .proposal = declare(reviewed, class_def, names),
             .cause = file.wrote(signature) ? std::optional(signature) : std::nullopt});
    }
    return remarks;
}

}  // namespace docent::checks::rules::annotations
