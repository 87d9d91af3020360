#include "checks/python/semantic/bindings.hpp"

#include <algorithm>

#include "checks/python/semantic/words.hpp"

namespace docent::checks::semantic {
namespace {

std::string_view bound_name(const Node& node) {
    if (node.is(Ast::Name)) return node.context == Context::Load ? "" : node.id();
    if (node.is(Ast::Arg)) return node.arg();
    if (node.is(Ast::MatchMapping)) return node.text(Leaf::Rest);
    if (node.is(Ast::Alias)) return node.asname().empty() ? first_part(node.name()) : node.asname();
    return node.name();
}

bool is_comprehension_variable(const Node& node) {
    const Node* target = &node;
    while (target->parent->is(Ast::Tuple, Ast::List, Ast::Starred)) target = target->parent;
    return target->parent->is(Ast::Comprehension);
}

}  // namespace

Bindings own_bindings(const Node& owner) {
    Bindings bindings;
    for (const Node* node : own_nodes(owner)) {
        const std::string_view name = bound_name(*node);
        if (!name.empty() && !is_comprehension_variable(*node)) bindings[name].push_back(node);
    }
    return bindings;
}

Bindings all_bindings(const Node& root) {
    Bindings bindings;
    walk(root, [&](const Node& node) {
        if (const std::string_view name = bound_name(node); !name.empty()) bindings[name].push_back(&node);
        return true;
    });
    return bindings;
}

std::vector<const Node*> binders(const Node& root, std::string_view name) {
    std::vector<const Node*> found;
    walk(root, [&](const Node& node) {
        const bool is_own = &node == &root || (node.is(Ast::Arg) && node.parent->parent == &root);
        const bool declares =
            node.is(Ast::Global, Ast::Nonlocal) &&
            ("," + std::string(node.text(Leaf::Names)) + ",").contains("," + std::string(name) + ",");
        if (declares || (!is_own && bound_name(node) == name)) found.push_back(&node);
        return true;
    });
    return found;
}

std::vector<const Node*> own_nodes(const Node& owner) {
    std::vector<const Node*> found;
    for (const Node* statement : owner.children(Field::Body)) {
        walk(*statement, [&](const Node& node) {
            found.push_back(&node);
            return !node.is_function() && !node.is(Ast::ClassDef) && !node.is(Ast::Lambda);
        });
    }
    return found;
}

bool rebinds(const Node& root, std::string_view name) {
    return std::ranges::any_of(binders(root, name),
                               [](const Node* node) { return node->is(Ast::Name, Ast::Arg); });
}

const Node* class_member(const Node& class_def, std::string_view name) {
    for (const Node* node : own_nodes(class_def)) {
        if (!name.empty() && bound_name(*node) == name)
            return node->is(Ast::Name, Ast::Alias) ? node->parent : node;
    }
    return nullptr;
}

std::vector<const Node*> free_names(const Module& module) {
    Bindings known = all_bindings(module.root());
    std::vector<const Node*> uses = find_all(module.root(), Ast::Name);
    std::erase_if(uses, [&](const Node* name) { return !known.try_emplace(name->id()).second; });
    return uses;
}

}  // namespace docent::checks::semantic
