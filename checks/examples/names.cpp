#include "checks/examples/names.hpp"

#include <re2/re2.h>

namespace docent::checks::examples {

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
