// Literals, operators and calls. Names and attributes are in inference_names.cpp.
#include "checks/python/types/inference.hpp"

#include <algorithm>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/operations.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// Expressions looked at for one question. Variables that feed each other could take exponential time.
constexpr int kMaxSteps = 300;

Type of_constant(const Node& node) {
    Type type = value_of(node.is_none() ? "None" : node.constant_type());
    if (node.is_string()) type.literal = quoted(node.value());
    if (type.is("int") || type.is("bool")) type.literal = node.value();
    return type;
}

/// What calling a function gives, going by its annotation.
Type declared_result(const Scope& scope, const Node& function) {
    const Node* returns = function.child(Field::Returns);
    if (!function.is(Ast::FunctionDef) || returns == nullptr) return {};
    const Definition& definition = definition_of(scope.module(), function);
    if (is_wrapped(definition) || is_getter(definition)) return {};
    Type type = read_annotation(scope, *returns);
    return type.is("|") || type.is("None") ? Type{} : type;
}

Type constructed(const Scope& scope, const std::string& name) {
    Type type = scope.named(name);
    const Binding binding = scope.lookup(name);
    const bool may_give_another =
        binding && (!binding.node->is(Ast::ClassDef) || class_member(*binding.node, "__new__") != nullptr);
    if (may_give_another || type.is("|") || type.is("object")) return {};
    type.exact = true;
    return type;
}

}  // namespace

Type Inference::of(const Node& expression) {
    if (open_.empty()) steps_ = 0;
    if (++steps_ > kMaxSteps || !open_.insert(&expression).second) return {};
    Type type = evaluate(expression);
    open_.erase(&expression);
    return type;
}

std::vector<Type> Inference::of_each(const std::vector<const Node*>& nodes) {
    std::vector<Type> types;
    types.reserve(nodes.size());
    for (const Node* node : nodes) types.push_back(of(*node));
    return types;
}

Type Inference::evaluate(const Node& node) {
    if (node.is(Ast::Constant)) return of_constant(node);
    if (node.is(Ast::JoinedStr)) return value_of("str");
    if (node.is(Ast::Name)) return of_name(node);
    if (node.is(Ast::Attribute)) {
        Type type = of_attribute(node);
        return ventures_ && !type.nameable() ? of_declared_member(node) : type;
    }
    if (node.is(Ast::Subscript)) return of_subscript(node);
    if (node.is(Ast::Call)) return of_call(node);
    if (node.is(Ast::Lambda)) return known_class("collections.Callable");
    if (node.is(Ast::IfExp)) return union_of({of(*node.child(Field::Body)), of(*node.child(Field::Orelse))});
    if (node.is(Ast::BinOp, Ast::UnaryOp, Ast::BoolOp, Ast::Compare)) return of_operation(node);
    return of_display(node);
}

Type Inference::of_display(const Node& node) {
    const auto holding = [&](std::string_view name, std::initializer_list<Field> fields) {
        std::vector<Type> arguments;
        for (const Field field : fields) arguments.push_back(union_of(of_each(node.children(field))));
        return value_of(name, node.nodes.empty() ? std::vector<Type>() : arguments);
    };
    if (node.is(Ast::List)) return holding("list", {Field::Elts});
    if (node.is(Ast::Set)) return holding("set", {Field::Elts});
    if (node.is(Ast::Dict)) return holding("dict", {Field::Keys, Field::Values});
    if (node.is(Ast::ListComp)) return holding("list", {Field::Elt});
    if (node.is(Ast::SetComp)) return holding("set", {Field::Elt});
    if (node.is(Ast::DictComp)) return holding("dict", {Field::Key, Field::Value});
    if (node.is(Ast::GeneratorExp))
        return node.nodes.back()->text(Leaf::IsAsync) == "1" ? Type{} : holding("generator", {Field::Elt});
    if (!node.is(Ast::Tuple)) return {};
    const bool unpacks = std::ranges::contains(node.nodes, Ast::Starred, &Node::kind);
    return value_of("tuple", unpacks ? std::vector<Type>() : of_each(node.children(Field::Elts)));
}

Type Inference::of_operation(const Node& node) {
    if (node.applies(Op::Not, Op::Is, Op::IsNot, Op::In, Op::NotIn)) return value_of("bool");
    const std::vector<Type> operands = of_each(node.nodes);
    if (node.is(Ast::BinOp)) return operator_result(node.op, operands.front(), operands.back());
    if (node.is(Ast::UnaryOp)) return operator_result(Op::Sub, value_of("int"), operands.front());
    // Arrays and expression builders overload comparisons.
    if (node.is(Ast::Compare))
        return std::ranges::all_of(operands, &Type::is_scalar) ? value_of("bool") : Type{};
    const Type either = generalised(union_of(operands));
    return either.is("|") ? Type{} : either;
}

Type Inference::of_subscript(const Node& node) {
    const Type container = of(*node.child(Field::Value));
    if (container.is("str")) return value_of("str");
    if (node.child(Field::Slice)->is(Ast::Slice)) return container.is("list") ? container : Type{};
    if (one_of(container.name, {"dict", "collections.Mapping"}) && container.arguments.size() == 2) {
        return container.arguments.back().is("|") ? Type{} : container.arguments.back();
    }
    const bool indexed =
        container.derives_from("collections.Sequence") && !of(*node.child(Field::Slice)).is("slice");
    return indexed ? element_of(container) : Type{};
}

Type Inference::of_declared_call(const Node& call) {
    if (callee(call) == "cast" && call.child(Field::Args) != nullptr)
        return read_annotation(scope_, *call.child(Field::Args));
    const Binding target = function_called(scope_, call);
    const Node* returns =
        target && target.node->name() != "__init__" ? target.node->child(Field::Returns) : nullptr;
    if (returns == nullptr || !target.node->is(Ast::FunctionDef) ||
        is_wrapped(definition_of(target.scope->module(), *target.node)))
        return {};
    return read_annotation(*target.scope, *returns);
}

Type Inference::of_declared_member(const Node& attribute) {
    const Type owner = without_none(of(*attribute.child(Field::Value)));
    const Binding member = owner.definition == nullptr
                               ? Binding{}
                               : member_of({owner.owner, owner.definition}, attribute.attr());
    if (!member) return {};
    const bool property =
        member.node->is_function() && is_getter(definition_of(member.scope->module(), *member.node));
    const Node* annotation = member.node->child(property ? Field::Returns : Field::Annotation);
    if (annotation == nullptr) return {};
    const Type type = read_annotation(*member.scope, *annotation);
    const Node& around = *scope_.module().definition_at(attribute.span.begin.line).node;
    const auto is_looked_after = [&](const Node* other) {
        return other->attr() == attribute.attr() && (is_tested(*other) || !is_load(*other));
    };
    return std::ranges::any_of(find_all(around, Ast::Attribute), is_looked_after) ? without_none(type) : type;
}

Type Inference::of_call(const Node& call) {
    if (Type type = ventures_ ? of_declared_call(call) : Type{}; type.nameable()) return type;
    const std::string name = dotted_name(call.child(Field::Func));
    if (const Definition& owner = scope_.module().definition_at(call.span.begin.line);
        name == "cls" && owner.has_decorator("classmethod") && owner.parent->is_class()) {
        return scope_.instance_of(*owner.parent->node);
    }
    if (name.empty() || is_local(call, first_part(name))) return of_method_call(call);
    if (call.child(Field::Keywords) == nullptr || !one_of(name, {"min", "max", "sum", "round", "dict"})) {
        const bool is_own = scope_.own(first_part(name)) != nullptr;
        Type result =
            is_own ? Type{}
                   : function_result(scope_.module().resolve(name), of_each(call.children(Field::Args)));
        if (result.known()) return result;
    }
    if (const Node* own = scope_.own(name); own != nullptr && own->is_function())
        return declared_result(scope_, *own);
    // Only what looks like a class is worth opening another file for.
    const bool may_be_class =
        std::ranges::any_of(last_part(name), [](char c) { return c >= 'A' && c <= 'Z'; }) ||
        known_class(scope_.module().resolve(name)).known();
    return may_be_class ? constructed(scope_, name) : of_method_call(call);
}

Type Inference::of_method_call(const Node& call) {
    const Node& function = *call.child(Field::Func);
    if (!function.is(Ast::Attribute)) return {};
    const Node& receiver = *function.child(Field::Value);
    if (const Node* class_def = class_of_self(receiver)) {
        const Node* method = class_member(*class_def, callee(call));
        return method == nullptr ? Type{} : declared_result(scope_, *method);
    }
    return method_result(of(receiver), callee(call));
}

}  // namespace docent::checks::evidence
