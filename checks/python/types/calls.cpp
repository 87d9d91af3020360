#include "checks/python/types/calls.hpp"

#include <algorithm>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

Binding own_member(const Binding& class_def, std::string_view name) {
    if (const Node* member = class_member(*class_def.node, name)) {
        // Of several overloads, the implementation comes last.
        if (member->is_function() &&
            definition_of(class_def.scope->module(), *member).has_decorator("overload"))
            return {};
        return {class_def.scope, member};
    }
    for (const Node* use : self_attributes(class_def.scope->module(), *class_def.node)) {
        if (use->attr() == name && use->field == Field::Target && use->parent->is(Ast::AnnAssign))
            return {class_def.scope, use->parent};
    }
    return {};
}

const Definition* class_around(const Scope& scope, const Node& node) {
    const Definition* owner = &scope.module().definition_at(node.span.begin.line);
    while (owner != nullptr && !owner->is_class()) owner = owner->parent;
    return owner;
}

}  // namespace

Binding inherited_member(const Binding& class_def, std::string_view name) {
    for (const Binding& base : class_def.scope->lineage(*class_def.node).classes) {
        if (const Binding member = own_member(base, name)) return member;
    }
    return {};
}

Binding member_of(const Binding& class_def, std::string_view name) {
    const Binding member = own_member(class_def, name);
    return member ? member : inherited_member(class_def, name);
}

Binding function_called(const Scope& scope, const Node& call) {
    if (!call.is(Ast::Call)) return {};
    const Node& function = *call.child(Field::Func);
    const Node* receiver = function.is(Ast::Attribute) ? function.child(Field::Value) : nullptr;
    const Definition* around = class_around(scope, call);
    Binding found = scope.lookup(dotted_name(&function));
    if (around != nullptr && is_name(&function, "cls")) found = {&scope, around->node};
    if (found && found.node->is(Ast::ClassDef)) {
        found = member_of(found, "__init__");
    } else if (!found && receiver != nullptr) {
        const Binding named = scope.lookup(dotted_name(receiver));
        if (around != nullptr && callee(*receiver) == "super") {
            found = inherited_member({&scope, around->node}, function.attr());
        } else if (around != nullptr && (is_name(receiver, "self") || is_name(receiver, "cls"))) {
            found = member_of({&scope, around->node}, function.attr());
        } else if (named && named.node->is(Ast::ClassDef)) {
            found = member_of(named, function.attr());
            // `Class.method(instance)` shifts the arguments.
            if (found && found.node->is_function() &&
                !self_name(definition_of(found.scope->module(), *found.node)).empty())
                return {};
        } else if (const Type type = without_none(Inference(scope).of(*receiver));
                   type.definition != nullptr) {
            found = member_of({type.owner, type.definition}, function.attr());
        }
    }
    return found && found.node->is_function() ? found : Binding{};
}

Type destination_of(const Scope& scope, const Node& use) {
    const Node* call = use.parent->is(Ast::Keyword) ? use.parent->parent : call_taking(use);
    const Binding target = call == nullptr ? Binding{} : function_called(scope, *call);
    if (!target) return {};
    for (const Parameter& given : parameters(definition_of(target.scope->module(), *target.node))) {
        if (given.annotation != nullptr && argument_for(*call, given) == &use)
            return read_annotation(*target.scope, *given.annotation);
    }
    return {};
}

std::vector<const Node*> calls_to(const Scope& scope, const Definition& function) {
    const std::string_view name = function.node->name();
    std::vector<const Node*> calls = find_all(scope.module().root(), Ast::Call);
    std::erase_if(calls, [&](const Node* call) {
        const bool named = callee(*call) == name ||
                           (name == "__init__" &&
                            (callee(*call) == "cls" || callee(*call) == function.parent->node->name()));
        return !named || function_called(scope, *call).node != function.node;
    });
    return calls;
}

}  // namespace docent::checks::evidence
