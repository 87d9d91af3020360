// The types of variables and attributes, from what is declared for them or assigned to them.
#include <algorithm>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/narrowing.hpp"
#include "checks/python/types/operations.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// The nearest function, lambda or comprehension around `use` that binds the name.
const Node* owner_of(const Node& use, std::string_view name) {
    for (const Node* node = &use; node->parent != nullptr; node = node->parent) {
        const Node& owner = *node->parent;
        const bool inside = owner.is_comprehension() ||
                            (node->field == Field::Body && (owner.is_function() || owner.is(Ast::Lambda)));
        if (!inside) continue;
        const Node* arguments = owner.child(Field::Args);
        const auto is_parameter = [&](const Node* arg) { return arg->is(Ast::Arg) && arg->arg() == name; };
        if (rebinds(owner, name) ||
            (arguments != nullptr && std::ranges::any_of(arguments->nodes, is_parameter))) {
            return &owner;
        }
    }
    return nullptr;
}

const Node* enclosing_function(const Node& node) {
    const Node* above = node.parent;
    while (above != nullptr && !above->is_function()) above = above->parent;
    return above;
}

/// Whether the assignment to `target` always runs before `use`, so that earlier values are gone.
bool always_precedes(const Node& target, const Node& use) {
    const Node& statement = *target.parent;
    if (assigned_value(target) == nullptr || statement.span.end > use.span.begin) return false;
    for (const Node* node = &use; node != nullptr; node = node->parent) {
        if (node->parent == statement.parent && node->field == statement.field) return true;
    }
    return false;
}

/// What is still sure of a type after the tests before a use.
Type narrowed(const Type& type, Narrowing narrowing) {
    if (narrowing == Narrowing::Untested) return type;
    if (narrowing == Narrowing::NotNone) return without_none(type);
    return narrowing == Narrowing::ByItsClass || type.is("|") || type.is("None") ? Type{} : type;
}

/// Whether the use hands a container to code that may change it.
bool escapes(const Node& use) {
    const Node* call = call_taking(use);
    return call != nullptr && call->parent->is(Ast::Expr) && callee(*call) != "print";
}

}  // namespace

bool Inference::is_local(const Node& use, std::string_view name) const {
    return owner_of(use, name) != nullptr;
}

const Node* Inference::class_of_self(const Node& expression) const {
    const Node* function = expression.is(Ast::Name) ? enclosing_function(expression) : nullptr;
    if (function == nullptr) return nullptr;
    const Definition& method = definition_of(scope_.module(), *function);
    return self_name(method) == expression.id() ? method.parent->node : nullptr;
}

Type Inference::of_name(const Node& name) {
    if (const Node* class_def = class_of_self(name)) {
        Type self = scope_.instance_of(*class_def);
        // A subclass may mix in anything, and a base may be meant for the subclasses of `str`.
        self.nature = Type::Nature::Open;
        return self;
    }
    const Node* owner = owner_of(name, name.id());
    return owner == nullptr ? of_global(name) : of_local(name, *owner);
}

Type Inference::of_local(const Node& name, const Node& owner) {
    const std::string_view id = name.id();
    const auto is_variable = [](const Node* binder) { return binder->is(Ast::Name); };
    if (owner.is(Ast::Lambda) || !std::ranges::all_of(binders(owner, id), is_variable)) return {};
    const std::vector<const Node*> all_uses = mentions(owner, id);
    std::vector<const Node*> uses = all_uses;
    const auto latest =
        std::ranges::find_last_if(uses, [&](const Node* use) { return always_precedes(*use, name); });
    const Narrowing narrowing = narrowing_at(name, all_uses);
    std::vector<Type> values;
    if (!latest.empty()) {
        uses.erase(uses.begin(), latest.begin());
    } else if (owner.is_function()) {
        const Definition& function = definition_of(scope_.module(), owner);
        if (const auto given = parameter(function, id)) {
            if (given->annotation == nullptr || given->variadic || &function == doubted_) return {};
            values.push_back(narrowed(read_annotation(scope_, *given->annotation), narrowing));
        }
    }
    return narrowed(of_variable(std::move(values), uses), narrowing);
}

Type Inference::of_global(const Node& name) {
    const std::string_view id = name.id();
    const Node* statement = scope_.own(id);
    if (statement == nullptr || !statement->is(Ast::Assign, Ast::AnnAssign)) return {};
    // A default may name an attribute of its class instead.
    for (const Node* above = name.parent; above != nullptr; above = above->parent) {
        if (above->is(Ast::ClassDef) && class_member(*above, id) != nullptr) return {};
    }
    const std::vector<const Node*> uses = mentions(scope_.module().root(), id);
    const Type type = of_variable({}, uses);
    return type.is("None") ? Type{} : narrowed(type, narrowing_at(name, uses));
}

Type Inference::of_target(const Node& target) {
    const Node& binder = *target.parent;
    if (binder.is(Ast::AnnAssign)) return read_annotation(scope_, *binder.child(Field::Annotation));
    if (const Node* value = assigned_value(target)) return of(*value);
    if (binder.is(Ast::For, Ast::Comprehension)) return element_of(of(*binder.child(Field::Iter)));
    return {};
}

Type Inference::of_variable(std::vector<Type> values, const std::vector<const Node*>& uses) {
    std::vector<const Node*> updates;
    for (const Node* use : uses) {
        if (is_load(*use)) continue;
        if (use->parent->is(Ast::AnnAssign)) return of_target(*use);
        if (use->parent->is(Ast::AugAssign)) {
            updates.push_back(use->parent);
        } else {
            values.push_back(of_target(*use));
        }
    }
    Type type = values.size() == 1 ? values.front() : generalised(union_of(values));
    if (values.size() > 1 && type.is("|")) return {};
    for (const Node* update : updates)
        type = operator_result(update->op, type, of(*update->child(Field::Value)));
    // What a container began with says little once its contents have changed.
    if (type.exact &&
        std::ranges::any_of(uses, [](const Node* use) { return is_mutated(*use) || escapes(*use); }))
        type.arguments.clear();
    return type;
}

Type Inference::of_attribute(const Node& attribute) {
    const Node* class_def = class_of_self(*attribute.child(Field::Value));
    if (class_def == nullptr) return {};
    const std::string_view name = attribute.attr();
    std::vector<const Node*> nearby = find_all(*enclosing_function(attribute), Ast::Attribute);
    std::erase_if(nearby, [&](const Node* other) { return other->attr() != name; });
    const Type type = of_stored_attribute(*class_def, name);
    const bool just_set =
        type.is("|") && !std::ranges::all_of(nearby, [](const Node* use) { return is_load(*use); });
    return type.is("None") || just_set ? Type{} : narrowed(type, narrowing_at(attribute, nearby));
}

Type Inference::of_stored_attribute(const Node& class_def, std::string_view name) {
    const Module& module = scope_.module();
    std::vector<const Node*> uses = self_attributes(module, class_def);
    // A setter's annotation is weighed as a clue of its own, and may be the one that is wrong.
    std::erase_if(uses, [&](const Node* use) {
        if (use->attr() != name) return true;
        const Node* value = assigned_value(*use);
        return value != nullptr && value->is(Ast::Name) &&
               is_setter(definition_of(module, *enclosing_function(*use)));
    });
    if (const Node* member = class_member(class_def, name)) {
        if (member->is(Ast::AnnAssign)) return read_annotation(scope_, *member->child(Field::Annotation));
        // A descriptor or an enum member is not what was assigned to it.
        if (!member->is(Ast::Assign) || !member->child(Field::Value)->is(Ast::Constant) ||
            class_def.child(Field::Bases) != nullptr)
            return {};
        uses.push_back(member->child(Field::Targets));
    }
    return of_variable({}, uses);
}

}  // namespace docent::checks::evidence
