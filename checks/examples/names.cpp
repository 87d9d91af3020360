#include "checks/examples/names.hpp"

#include <re2/re2.h>

namespace docent::checks::examples {

std::set<std::string> bound_names(const Module& module, bool top_level) {
    std::set<std::string> names;
    walk(module.root(), [&](const Node& node) {
        if (node.is("Name") && node.text("ctx") == "Store") names.emplace(node.text("id"));
        if (node.is("arg")) names.emplace(node.text("arg"));
        if (node.is("MatchMapping")) names.emplace(node.text("rest"));
        if (node.is("alias")) {
            names.insert(top_package(node.text(node.text("asname").empty() ? "name" : "asname")));
        } else {
            names.emplace(node.text("name"));  // definitions, handlers, patterns and type parameters
        }
        return !top_level || !(node.is_function() || node.is("ClassDef") || node.is("Lambda"));
    });
    return names;
}

std::vector<const Node*> free_names(const Module& module) {
    std::set<std::string> known = bound_names(module);
    std::vector<const Node*> uses;
    for (const Node* name : find_all(module.root(), "Name")) {
        if (known.emplace(name->text("id")).second) uses.push_back(name);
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
    for (const Node* statement : module.root().children("body")) {
        const Node* call = statement->is("Expr") ? statement->child("value") : nullptr;
        if (call == nullptr || !call->is("Call") ||
            !RE2::FullMatch(dotted_name(call->child("func")), seeding)) {
            continue;
        }
        const Node* seed = call->child("args");
        if (seed != nullptr && seed->is("Constant") && seed->text("type") == "int") seeds.push_back(seed);
    }
    return seeds;
}

}  // namespace docent::checks::examples
