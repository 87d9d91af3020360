// phantom-attribute: an attribute that is declared but never set.
#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/clues.hpp"
#include "checks/rules/annotations/attributes.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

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

std::vector<Remark> check_phantom_attribute(const ReviewedFile& reviewed) {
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

}  // namespace

Rule phantom_attribute() {
    return {.name = "phantom-attribute",
            .in_default_preset = true,
            .severity = Severity::Error,
            .check = per_file<check_phantom_attribute>,
            .outranks = {"type-error"}};
}

}  // namespace docent::checks::rules::annotations
