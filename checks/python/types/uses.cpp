#include "checks/python/types/uses.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/python/types/signature.hpp"
#include "checks/python/types/words.hpp"

namespace docent::checks::evidence {
namespace {

bool is_always_true(const Node& test) {
    return test.is("Constant") && one_of(test.text("value"), {"True", "1"});
}

bool any_body_falls_through(const std::vector<const Node*>& branches) {
    return std::ranges::any_of(branches,
                               [](const Node* branch) { return falls_through(branch->children("body")); });
}

bool statement_falls_through(const Node& statement) {
    static const RE2 never_returns("(?i)exit|raise|throw|abort|fail|never|unreachable|not_?implemented");
    const auto body = statement.children("body");
    if (statement.is("Return") || statement.is("Raise")) return false;
    if (statement.is("Expr")) return !RE2::PartialMatch(callee(*statement.child("value")), never_returns);
    if (statement.is("Assert")) return !statement.child("test")->is("Constant");
    if (statement.is("If")) return falls_through(body) || falls_through(statement.children("orelse"));
    if (statement.is("With") || statement.is("AsyncWith")) return falls_through(body);
    if (statement.is("While"))
        return !is_always_true(*statement.child("test")) || !find_all(statement, "Break").empty();
    if (statement.is("Match")) return any_body_falls_through(statement.children("cases"));
    if (statement.is("Try")) {
        return (falls_through(body) && falls_through(statement.children("orelse"))) ||
               any_body_falls_through(statement.children("handlers"));
    }
    return true;
}

}  // namespace

std::vector<const Node*> own_nodes(const Node& owner) {
    std::vector<const Node*> found;
    for (const Node* statement : owner.children("body")) {
        walk(*statement, [&](const Node& node) {
            found.push_back(&node);
            return !node.is_function() && !node.is("ClassDef") && !node.is("Lambda");
        });
    }
    return found;
}

bool is_name(const Node* node, std::string_view name) {
    return node != nullptr && node->is("Name") && node->text("id") == name;
}

std::string_view callee(const Node& call) {
    if (!call.is("Call")) return {};
    const Node& function = *call.child("func");
    return function.text(function.is("Name") ? "id" : "attr");
}

const Node* call_taking(const Node& argument) {
    return argument.field == "args" && argument.parent->is("Call") ? argument.parent : nullptr;
}

const Node* call_on(const Node& receiver) {
    const Node& attribute = *receiver.parent;
    return attribute.is("Attribute") && attribute.field == "func" ? attribute.parent : nullptr;
}

const Node* assigned_value(const Node& target) {
    const Node& statement = *target.parent;
    const bool plain =
        one_of(statement.kind, {"Assign", "AnnAssign", "NamedExpr"}) && target.field.starts_with("target");
    return plain ? statement.child("value") : nullptr;
}

bool is_load(const Node& node) {
    return node.text("ctx") == "Load";
}

std::vector<const Node*> mentions(const Node& root, std::string_view name) {
    std::vector<const Node*> found;
    walk(root, [&](const Node& node) {
        if (is_name(&node, name)) found.push_back(&node);
        return true;
    });
    return found;
}

bool rebinds(const Node& root, std::string_view name) {
    bool found = false;
    walk(root, [&](const Node& node) {
        const bool shadows = node.is("arg") && node.text("arg") == name && node.parent->parent != &root;
        found |= shadows || (is_name(&node, name) && !is_load(node));
        return !found;
    });
    return found;
}

std::vector<const Node*> self_attributes(const Module& module, const Node& class_def) {
    std::vector<const Node*> found;
    for (const Definition* method : methods(module, class_def)) {
        const std::string_view self = self_name(*method);
        walk(*method->node, [&](const Node& node) {
            if (node.is("Attribute") && is_name(node.child("value"), self)) found.push_back(&node);
            return !node.is("ClassDef");
        });
    }
    return found;
}

const Node* class_member(const Node& class_def, std::string_view name) {
    for (const Node* node : own_nodes(class_def)) {
        if ((node->is_function() || node->is("ClassDef")) && node->text("name") == name) return node;
        if (is_name(node, name) && !is_load(*node)) return node->parent;
    }
    return nullptr;
}

bool is_tested(const Node& use) {
    for (const Node* node = &use; node->parent != nullptr && node->field != "body"; node = node->parent) {
        if (one_of(node->field, {"test", "subject", "ifs"}) || node->parent->is("BoolOp")) return true;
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
    return parent.is("Subscript") && use.field == "value" && (!is_load(parent) || is_mutated(parent));
}

const Node* constant_key(const Node& use) {
    const Node& parent = *use.parent;
    const Node* key = nullptr;
    if (parent.is("Subscript") && use.field == "value") {
        key = parent.child("slice");
    } else if (parent.is("Compare") && use.field == "comparators" &&
               one_of(parent.text("ops"), {"In", "NotIn"})) {
        key = parent.child("left");
    } else if (const Node* call = call_on(use);
               call != nullptr && one_of(callee(*call), {"get", "pop", "setdefault"})) {
        key = call->child("args");
    }
    return key != nullptr && key->is_string() ? key : nullptr;
}

bool is_generator(const Node& function) {
    return std::ranges::any_of(own_nodes(function),
                               [](const Node* node) { return node->kind.starts_with("Yield"); });
}

bool falls_through(const std::vector<const Node*>& block) {
    return block.empty() || statement_falls_through(*block.back());
}

}  // namespace docent::checks::evidence
