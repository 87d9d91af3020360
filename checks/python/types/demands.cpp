#include "checks/python/types/demands.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

using Access = Demands::Access;

Type attribute_taking(const Subject& subject, const Node& use) {
    const Node& statement = *use.parent;
    if (!statement.is(Ast::Assign, Ast::AnnAssign) || use.field != Field::Value) return {};
    if (statement.is(Ast::AnnAssign))
        return read_annotation(*subject.code_scope, *statement.child(Field::Annotation));
    const Node& target = *statement.child(Field::Targets);
    if (!target.is(Ast::Attribute) || !is_name(target.child(Field::Value), self_name(*subject.code)))
        return {};
    const Binding member = member_of({subject.code_scope, subject.code->parent->node}, target.attr());
    return member && member.node->is(Ast::AnnAssign)
               ? read_annotation(*member.scope, *member.node->child(Field::Annotation))
               : Type{};
}

Access access_by(const Scope& scope, const Node& use) {
    const Node& parent = *use.parent;
    if (is_mutated(use)) return Access::Anything;
    if (use.field == Field::Iter || parent.is(Ast::Starred, Ast::YieldFrom)) return Access::Iterating;
    if (parent.applies(Op::Is, Op::IsNot) || parent.is(Ast::FormattedValue) || use.field == Field::Test ||
        parent.op == Op::Not)
        return Access::Nothing;
    if (parent.is(Ast::BoolOp)) return access_by(scope, parent);
    if (parent.is(Ast::Subscript) && use.field == Field::Value) return Access::Reading;
    if (parent.applies(Op::In, Op::NotIn) && use.field == Field::Comparators) return Access::Reading;
    if (parent.is(Ast::Keyword) && parent.arg().empty()) return Access::Reading;
    if (const Node* call = call_on(use))
        return one_of(callee(*call), {"index", "count", "get", "keys", "values", "items"}) ? Access::Reading
                                                                                           : Access::Anything;
    if (const Node* call = call_taking(use)) {
        if (callee(*call) == "isinstance") return Access::Nothing;
        if (one_of(callee(*call), {"len", "reversed", "dict", "update"})) return Access::Reading;
        if (one_of(callee(*call),
                   {"sum", "min", "max", "sorted", "enumerate", "zip", "any", "all", "list", "tuple", "set",
                    "frozenset", "iter", "map", "filter", "join", "extend", "deque", "chain"}))
            return Access::Iterating;
    }
    const Type taken = without_none(destination_of(scope, use));
    if (taken.is("collections.Iterable")) return Access::Iterating;
    return one_of(taken.name, {"collections.Sequence", "collections.Mapping", "collections.Collection"})
               ? Access::Reading
               : Access::Anything;
}

/// The second argument of `getattr` or its like.
bool names_an_attribute(const Node& use) {
    const Node* call = call_taking(use);
    if (call == nullptr ||
        !one_of(call->child(Field::Func)->id(), {"getattr", "hasattr", "setattr", "delattr"}))
        return false;
    const auto arguments = call->children(Field::Args);
    return arguments.size() > 1 && arguments[1] == &use;
}

bool allows_any_object(const Node& use) {
    const Node* call = names_an_attribute(use) ? nullptr : call_taking(use);
    return use.parent->is(Ast::FormattedValue) || use.parent->applies(Op::Is, Op::IsNot, Op::Eq, Op::NotEq) ||
           (call != nullptr && one_of(callee(*call), {"isinstance", "str", "repr", "type", "print", "id",
                                                      "hasattr", "getattr"}));
}

Type implied_by(const Scope& scope, const Node& use) {
    const Node& parent = *use.parent;
    if (names_an_attribute(use)) return known_class("str");
    if (const Node* call = call_on(use)) {
        if (one_of(callee(*call), {"lower", "upper", "format", "encode", "casefold", "title", "capitalize"}))
            return known_class("str");
        if (callee(*call) == "decode") return known_class("bytes");
        const Node* argument = call->child(Field::Args);
        const bool takes_text =
            argument != nullptr && argument->is_string() &&
            one_of(callee(*call), {"startswith", "endswith", "split", "rsplit", "strip", "lstrip", "rstrip",
                                   "replace", "partition", "rpartition", "removeprefix", "removesuffix"});
        return takes_text ? known_class("str") : Type{};
    }
    if (const Node* call = call_taking(use); call != nullptr && callee(*call) == "range")
        return known_class("int");
    if (!parent.is(Ast::BinOp, Ast::Compare) ||
        !parent.applies(Op::Add, Op::Sub, Op::Eq, Op::NotEq, Op::Lt, Op::Gt, Op::LtE, Op::GtE))
        return {};
    const Type other =
        Inference(scope).of(parent.nodes.front() == &use ? *parent.nodes.back() : *parent.nodes.front());
    return one_of(other.name, {"str", "bytes", "int", "float"}) ? known_class(other.name) : Type{};
}

/// `if isinstance(x, A):` or `if not isinstance(x, A):`, where an A goes on to be used.
bool is_welcoming_test(const Node& use) {
    const Node* call = call_taking(use);
    if (call == nullptr || callee(*call) != "isinstance" || call->child(Field::Args) != &use) return false;
    const bool negated = call->parent->op == Op::Not;
    const Node& test = negated ? *call->parent : *call;
    if (test.field != Field::Test || !test.parent->is(Ast::If, Ast::IfExp)) return false;
    return negated || std::ranges::none_of(test.parent->children(Field::Body), [](const Node* each) {
               return !find_all(*each, Ast::Raise).empty();
           });
}

bool is_told(const Type& type) {
    return (type.known() && !type.is("object")) || (!type.written.empty() && !type.written.ends_with("Any"));
}

/// A use in a loop, or after another, reads what an iterator would have lost.
bool runs_repeatedly(const Node& use, const Node& function) {
    for (const Node* node = &use; node != &function; node = node->parent) {
        if (node->field == Field::Body && node->parent->is(Ast::For, Ast::While)) return true;
    }
    return false;
}

}  // namespace

Demands demands_on(const Subject& subject, std::string_view name) {
    Demands demands;
    if (subject.code == nullptr) return demands;
    const Scope& scope = *subject.code_scope;
    const Node& function = *subject.code->node;
    std::optional<Position> replaced;  // From here on the name holds something else, whatever was passed.
    bool reassigned = false;
    for (const Node* use : mentions(function, name)) {
        if (replaced && *replaced <= use->span.begin) break;
        if (!is_load(*use)) {
            if (use->parent->parent == &function) replaced = use->parent->span.end;
            reassigned = true;
            continue;
        }
        const Node& parent = *use->parent;
        Access access = access_by(scope, *use);
        if (access == Access::Iterating && !reassigned &&
            (demands.access == Access::Iterating || runs_repeatedly(*use, function)))
            access = Access::Reading;
        demands.access = std::max(demands.access, access);
        demands.expects_none |= !reassigned && parent.applies(Op::Is, Op::IsNot) &&
                                parent.nodes.back()->is_none() && !parent.parent->is(Ast::Assert);
        ++demands.uses;
        demands.only_a_condition &= use->field == Field::Test || parent.applies(Op::Not, Op::Is, Op::IsNot) ||
                                    (parent.is(Ast::BoolOp) && parent.field == Field::Test);
        if (!reassigned && is_welcoming_test(*use)) demands.classes.push_back(parent.nodes.back());
        demands.passes_through &= allows_any_object(*use);
        if (parent.is(Ast::Attribute)) demands.members.insert(parent.attr());
        if (Type type = attribute_taking(subject, *use); is_told(type) && !reassigned)
            demands.stored_as = std::move(type);
        if (Type type = destination_of(scope, *use); is_told(type) && !is_told(demands.passed_as))
            demands.passed_as = std::move(type);
        if (!demands.implied.known()) demands.implied = implied_by(scope, *use);
    }
    if (demands.only_a_condition && demands.uses > (demands.expects_none ? 1 : 0))
        demands.implied = known_class("bool");
    return demands;
}

}  // namespace docent::checks::evidence
