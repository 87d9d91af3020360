#include "checks/rules/typing/untyped_helper.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::typing {

std::optional<UntypedHelper> find_untyped_helper(const Change& change, const ChangedFile& file,
                                                 LineRange failing, const std::vector<Site>& sites) {
    evidence::Scopes scopes(*change.head);
    const auto fails = [&](const Node* use) { return failing.overlaps(use->span.lines()); };
    for (const Site& site : sites) {
        if (site.file != &file || site.kind != Site::Kind::Parameter || !site.owner->lines.overlaps(failing))
            continue;
        const evidence::Scope& scope = scopes.of(file.path, file.head);
        const auto uses = semantic::mentions(*site.owner->node, site.name);
        if (std::ranges::none_of(uses, fails) || !read_annotation(scope, *site.annotation).is("|")) continue;
        for (const Node* use : uses) {
            const Node* call = semantic::assigned_value(*use);
            if (call == nullptr || call->span.end.line >= failing.first ||
                semantic::mentions(*call, site.name).empty())
                continue;
            const evidence::Binding helper = function_called(scope, *call);
            if (helper && helper.node->name() != "__init__" && helper.node->child(Field::Returns) == nullptr)
                return UntypedHelper{&site, helper.node->name()};
        }
    }
    return std::nullopt;
}

}  // namespace docent::checks::typing
