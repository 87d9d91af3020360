#include "checks/examples/names.hpp"

#include <re2/re2.h>

namespace docent::checks::examples {

std::set<std::string> bound_names(const Module& module, bool top_level) {
    std::set<std::string> names;
    walk(module.root(), [&](const Node& node) {
        if (node.is(Ast::Name) && node.context == Context::Store) names.emplace(node.id());
        if (node.is(Ast::Arg)) names.emplace(node.arg());
        if (node.is(Ast::MatchMapping)) names.emplace(node.text(Leaf::Rest));
        if (node.is(Ast::Alias)) {
            names.insert(top_package(node.asname().empty() ? node.name() : node.asname()));
        } else {
            names.emplace(node.name());  // definitions, handlers, patterns and type parameters
        }
        return !top_level || !(node.is_function() || node.is(Ast::ClassDef) || node.is(Ast::Lambda));
    });
    return names;
}

std::vector<const Node*> free_names(const Module& module) {
    std::set<std::string> known = bound_names(module);
    std::vector<const Node*> uses;
    for (const Node* name : find_all(module.root(), Ast::Name)) {
        if (known.emplace(name->id()).second) uses.push_back(name);
    }
    return uses;
}

std::string top_package(std::string_view module) {
    return std::string(module.substr(0, module.find('.')));
}

std::optional<std::string> ban_on(const Import& import, const Conventions& conventions) {
    const std::string full = import.module + '.' + (import.name.empty() ? "" : import.name + '.');
    for (const std::string& banned : conventions.forbidden_imports) {
        if (full.starts_with(banned + '.')) return banned;
    }
    return std::nullopt;
}

std::vector<const Node*> seeds_in(const Module& module) {
    static const RE2 seeding(R"((?:.*\.)?(?:seed|manual_seed(?:_all)?|set_seed|set_random_seed))");
    std::vector<const Node*> seeds;
    for (const Node* statement : module.root().children(Field::Body)) {
        const Node* call = statement->is(Ast::Expr) ? statement->child(Field::Value) : nullptr;
        if (call == nullptr || !call->is(Ast::Call) ||
            !RE2::FullMatch(dotted_name(call->child(Field::Func)), seeding)) {
            continue;
        }
        const Node* seed = call->child(Field::Args);
        if (seed != nullptr && seed->is(Ast::Constant) && seed->is_int()) seeds.push_back(seed);
    }
    return seeds;
}

}  // namespace docent::checks::examples
