#include "checks/rules/typing/syntax.hpp"

#include <algorithm>
#include <set>

#include "checks/python/semantic/bindings.hpp"

namespace docent::checks::typing {

std::string standard_name(const Module& module, const Node& expression) {
    static const std::set<std::string_view> kHomes{"typing", "typing_extensions", "collections",
                                                   "collections.abc", "builtins"};
    std::string full = module.resolve(dotted_name(&expression));
    if (const std::size_t dot = full.rfind('.'); dot != std::string::npos) {
        return kHomes.contains(std::string_view(full).substr(0, dot)) ? full.substr(dot + 1) : "";
    }
    static const std::set<std::string_view> kBuiltins{"any",  "bool",  "bytes",     "callable", "complex",
                                                      "dict", "float", "frozenset", "int",      "list",
                                                      "set",  "str",   "tuple",     "type"};
    const bool is_builtin = kBuiltins.contains(full) && !semantic::own_bindings(module.root()).contains(full);
    return is_builtin ? full : "";
}

const Node& node_covering(const Node& root, Span span) {
    const auto child =
        std::ranges::find_if(root.nodes, [&](const Node* node) { return node->span.contains(span); });
    return child == root.nodes.end() ? root : node_covering(**child, span);
}

const Node& statement_of(const Node& node) {
    const auto is_statement = [](const Node& each) {
        const bool in_block =
            each.field == Field::Body || each.field == Field::Orelse || each.field == Field::Finalbody;
        return in_block && !each.parent->is(Ast::IfExp) && !each.parent->is(Ast::Lambda);
    };
    const Node* found = &node;
    while (found->parent != nullptr && !is_statement(*found)) found = found->parent;
    return *found;
}

bool is_annotated(const Node& function) {
    return function.child(Field::Returns) != nullptr ||
           std::ranges::any_of(function.child(Field::Args)->nodes,
                               [](const Node* node) { return node->child(Field::Annotation) != nullptr; });
}

}  // namespace docent::checks::typing
