#include "checks/python/syntax/node.hpp"

#include <algorithm>

#include <absl/strings/str_cat.h>

namespace docent::checks {

namespace {

bool is_annotation(const Node& node) {
    return node.field == Field::Annotation || node.field == Field::Returns;
}

void append_shape(const Node& node, ShapeOptions options, std::string& out) {
    if (!options.docstrings && is_docstring(node)) return;
    if (!options.annotations && is_annotation(node)) return;
    // Without its annotation, `x: int = 1` is `x = 1`, and `x: int` is nothing.
    const bool as_assignment = !options.annotations && node.is(Ast::AnnAssign);
    if (as_assignment && node.child(Field::Value) == nullptr) return;
    const bool as_target =
        !options.annotations && node.field == Field::Target && node.parent->is(Ast::AnnAssign);
    absl::StrAppend(&out, as_target ? Field::Targets : node.field, "=",
                    as_assignment ? Ast::Assign : node.kind, "(");
    for (const auto& [leaf, value] : node.leaves) absl::StrAppend(&out, leaf, ":", value.size(), ":", value);
    for (const Node* child : node.nodes) append_shape(*child, options, out);
    out += ')';
}

}  // namespace

const Node* Node::child(Field wanted) const {
    const auto found = std::ranges::find(nodes, wanted, &Node::field);
    return found == nodes.end() ? nullptr : *found;
}

std::vector<const Node*> Node::children(Field wanted) const {
    std::vector<const Node*> found;
    for (const Node* node : nodes) {
        if (node->field == wanted) found.push_back(node);
    }
    return found;
}

std::string_view Node::text(Leaf leaf) const {
    for (const auto& [key, value] : leaves) {
        if (key == leaf) return value;
    }
    return {};
}

void walk(const Node& root, const std::function<bool(const Node&)>& visit) {
    if (!visit(root)) return;
    for (const Node* child : root.nodes) walk(*child, visit);
}

std::vector<const Node*> find_all(const Node& root, Ast kind) {
    std::vector<const Node*> found;
    walk(root, [&](const Node& node) {
        if (node.is(kind)) found.push_back(&node);
        return true;
    });
    return found;
}

std::string dotted_name(const Node* expression) {
    if (expression == nullptr) return {};
    if (expression->is(Ast::Name)) return std::string(expression->id());
    if (!expression->is(Ast::Attribute)) return {};
    std::string owner = dotted_name(expression->child(Field::Value));
    return owner.empty() ? owner : owner.append(".").append(expression->attr());
}

bool is_docstring(const Node& statement) {
    const Node* owner = statement.parent;
    if (!statement.is(Ast::Expr) || owner == nullptr || !statement.child(Field::Value)->is_string())
        return false;
    return (owner->is(Ast::Module) || owner->is(Ast::ClassDef) || owner->is_function()) &&
           owner->child(Field::Body) == &statement;
}

bool in_annotation(const Node& node) {
    return is_annotation(node) || (node.parent != nullptr && in_annotation(*node.parent));
}

bool is_type_checking_block(const Node& node) {
    if (!node.is(Ast::If)) return false;
    const std::string test = dotted_name(node.child(Field::Test));
    return test == "TYPE_CHECKING" || test.ends_with(".TYPE_CHECKING");
}

bool under_type_checking(const Node& node) {
    if (node.parent == nullptr) return false;
    return (node.field == Field::Body && is_type_checking_block(*node.parent)) ||
           under_type_checking(*node.parent);
}

std::string shape(const Node& root, ShapeOptions options) {
    std::string out;
    append_shape(root, options, out);
    // Where the tree hangs is no part of its shape.
    return out.erase(0, out.find('=') + 1);
}

}  // namespace docent::checks
