#include "checks/python/syntax/node.hpp"

#include <algorithm>

namespace docent::checks {

namespace {

bool is_annotation(const Node& node) {
    return node.field == "annotation" || node.field == "returns";
}

void append_shape(const Node& node, ShapeOptions options, std::string& out) {
    if (!options.docstrings && is_docstring(node)) return;
    if (!options.annotations && is_annotation(node)) return;
    // Without its annotation, `x: int = 1` is `x = 1`, and `x: int` is nothing.
    const bool as_assignment = !options.annotations && node.is("AnnAssign");
    if (as_assignment && node.child("value") == nullptr) return;
    const bool as_target = !options.annotations && node.field == "target" && node.parent->is("AnnAssign");
    out.append(as_target ? "targets" : node.field).append("=").append(as_assignment ? "Assign" : node.kind);
    out += '(';
    for (const auto& [name, value] : node.scalars) {
        // `kind` is a string's u prefix, and `simple` says whether a target has parentheses.
        if (name == "kind" || name == "simple") continue;
        out.append(name).append(":").append(std::to_string(value.size())).append(":").append(value);
    }
    for (const Node* child : node.nodes) append_shape(*child, options, out);
    out += ')';
}

}  // namespace

const Node* Node::child(std::string_view name) const {
    const auto found = std::ranges::find(nodes, name, &Node::field);
    return found == nodes.end() ? nullptr : *found;
}

std::vector<const Node*> Node::children(std::string_view name) const {
    std::vector<const Node*> found;
    for (const Node* node : nodes) {
        if (node->field == name) found.push_back(node);
    }
    return found;
}

std::string_view Node::text(std::string_view name) const {
    for (const auto& [key, value] : scalars) {
        if (key == name) return value;
    }
    return {};
}

void walk(const Node& root, const std::function<bool(const Node&)>& visit) {
    if (!visit(root)) return;
    for (const Node* child : root.nodes) walk(*child, visit);
}

std::vector<const Node*> find_all(const Node& root, std::string_view kind) {
    std::vector<const Node*> found;
    walk(root, [&](const Node& node) {
        if (node.is(kind)) found.push_back(&node);
        return true;
    });
    return found;
}

std::string dotted_name(const Node* expression) {
    if (expression == nullptr) return {};
    if (expression->is("Name")) return std::string(expression->text("id"));
    if (!expression->is("Attribute")) return {};
    std::string owner = dotted_name(expression->child("value"));
    return owner.empty() ? owner : owner.append(".").append(expression->text("attr"));
}

bool is_docstring(const Node& statement) {
    const Node* owner = statement.parent;
    if (!statement.is("Expr") || owner == nullptr || !statement.child("value")->is_string()) return false;
    return (owner->is("Module") || owner->is("ClassDef") || owner->is_function()) &&
           owner->child("body") == &statement;
}

bool in_annotation(const Node& node) {
    return is_annotation(node) || (node.parent != nullptr && in_annotation(*node.parent));
}

bool is_type_checking_block(const Node& node) {
    if (!node.is("If")) return false;
    const std::string test = dotted_name(node.child("test"));
    return test == "TYPE_CHECKING" || test.ends_with(".TYPE_CHECKING");
}

bool under_type_checking(const Node& node) {
    if (node.parent == nullptr) return false;
    return (node.field == "body" && is_type_checking_block(*node.parent)) ||
           under_type_checking(*node.parent);
}

std::string shape(const Node& root, ShapeOptions options) {
    std::string out;
    append_shape(root, options, out);
    // Where the tree hangs is no part of its shape.
    return out.erase(0, out.find('=') + 1);
}

}  // namespace docent::checks
