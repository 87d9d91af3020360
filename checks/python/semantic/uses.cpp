#include "checks/python/semantic/uses.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::semantic {
namespace {

bool is_always_true(const Node& test) {
    return test.is(Ast::Constant) && one_of(test.value(), {"True", "1"});
}

bool any_body_falls_through(const std::vector<const Node*>& branches) {
    return std::ranges::any_of(
        branches, [](const Node* branch) { return falls_through(branch->children(Field::Body)); });
}

bool statement_falls_through(const Node& statement) {
    static const RE2 never_returns("(?i)exit|raise|throw|abort|fail|never|unreachable|not_?implemented");
    const auto body = statement.children(Field::Body);
    if (statement.is(Ast::Return) || statement.is(Ast::Raise)) return false;
    if (statement.is(Ast::Expr))
        return !RE2::PartialMatch(callee(*statement.child(Field::Value)), never_returns);
    if (statement.is(Ast::Assert)) return !statement.child(Field::Test)->is(Ast::Constant);
    if (statement.is(Ast::If)) return falls_through(body) || falls_through(statement.children(Field::Orelse));
    if (statement.is(Ast::With) || statement.is(Ast::AsyncWith)) return falls_through(body);
    if (statement.is(Ast::While))
        return !is_always_true(*statement.child(Field::Test)) || !find_all(statement, Ast::Break).empty();
    if (statement.is(Ast::Match)) return any_body_falls_through(statement.children(Field::Cases));
    if (statement.is(Ast::Try)) {
        return (falls_through(body) && falls_through(statement.children(Field::Orelse))) ||
               any_body_falls_through(statement.children(Field::Handlers));
    }
    return true;
}

}  // namespace

bool is_name(const Node* node, std::string_view name) {
    return node != nullptr && node->is(Ast::Name) && node->id() == name;
}

std::string_view callee(const Node& call) {
    if (!call.is(Ast::Call)) return {};
    const Node& function = *call.child(Field::Func);
    return function.last_name();
}

const Node* call_taking(const Node& argument) {
    return argument.field == Field::Args && argument.parent->is(Ast::Call) ? argument.parent : nullptr;
}

const Node* call_on(const Node& receiver) {
    const Node& attribute = *receiver.parent;
    return attribute.is(Ast::Attribute) && attribute.field == Field::Func ? attribute.parent : nullptr;
}

const Node* assigned_value(const Node& target) {
    const Node& statement = *target.parent;
    const bool plain = statement.is(Ast::Assign, Ast::AnnAssign, Ast::NamedExpr) &&
                       target.fills(Field::Target, Field::Targets);
    return plain ? statement.child(Field::Value) : nullptr;
}

bool is_load(const Node& node) {
    return node.context == Context::Load;
}

std::vector<const Node*> mentions(const Node& root, std::string_view name) {
    std::vector<const Node*> found;
    walk(root, [&](const Node& node) {
        if (is_name(&node, name)) found.push_back(&node);
        return true;
    });
    return found;
}

std::vector<const Node*> self_attributes(const Module& module, const Node& class_def) {
    std::vector<const Node*> found;
    for (const Definition* method : methods(module, class_def)) {
        const std::string_view self = self_name(*method);
        walk(*method->node, [&](const Node& node) {
            if (node.is(Ast::Attribute) && is_name(node.child(Field::Value), self)) found.push_back(&node);
            return !node.is(Ast::ClassDef);
        });
    }
    return found;
}

bool is_tested(const Node& use) {
    for (const Node* node = &use; node->parent != nullptr && node->field != Field::Body;
         node = node->parent) {
        if (node->fills(Field::Test, Field::Subject, Field::Ifs) || node->parent->is(Ast::BoolOp))
            return true;
    }
    return false;
}

bool is_mutated(const Node& use) {
    if (const Node* call = call_on(use)) {
        return one_of(callee(*call),
                      {"append", "appendleft", "extend", "insert", "add", "update", "setdefault", "pop",
                       "popitem", "remove", "discard", "clear", "sort", "reverse"});
    }
    const Node& parent = *use.parent;
    return parent.is(Ast::Subscript) && use.field == Field::Value && (!is_load(parent) || is_mutated(parent));
}

const Node* constant_key(const Node& use) {
    const Node& parent = *use.parent;
    const Node* key = nullptr;
    if (parent.is(Ast::Subscript) && use.field == Field::Value) {
        key = parent.child(Field::Slice);
    } else if (parent.is(Ast::Compare) && use.field == Field::Comparators &&
               parent.applies(Op::In, Op::NotIn)) {
        key = parent.child(Field::Left);
    } else if (const Node* call = call_on(use);
               call != nullptr && one_of(callee(*call), {"get", "pop", "setdefault"})) {
        key = call->child(Field::Args);
    }
    return key != nullptr && key->is_string() ? key : nullptr;
}

bool is_generator(const Node& function) {
    return std::ranges::any_of(own_nodes(function),
                               [](const Node* node) { return node->is(Ast::Yield, Ast::YieldFrom); });
}

bool falls_through(const std::vector<const Node*>& block) {
    return block.empty() || statement_falls_through(*block.back());
}

}  // namespace docent::checks::semantic
