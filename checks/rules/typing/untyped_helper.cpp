#include "checks/rules/typing/untyped_helper.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::typing {

std::optional<UntypedHelper> find_untyped_helper(const Change& change, const ChangedFile& file,
                                                 const Diagnostic& error, const std::vector<Site>& sites) {
    using enum Diagnostic::Kind;
    if (!semantic::one_of(error.kind, {Argument, Assignment, Result, MissingAttribute, Index, Other}))
        return std::nullopt;
    evidence::Scopes scopes(*change.head);
    const LineRange failing = error.span.lines();
    const auto fails = [&](const Node* use) {
        return error.kind == Argument ? error.span.contains(use->span) : failing.overlaps(use->span.lines());
    };
    const auto is_involved = [&](const evidence::Type& member) {
        return member.known() && error.involves(semantic::last_part(member.name));
    };
    for (const Site& site : sites) {
        if (site.file != &file || site.kind != Site::Kind::Parameter || !site.owner->lines.overlaps(failing))
            continue;
        const evidence::Scope& scope = scopes.of(file.path, file.head);
        const auto uses = semantic::mentions(*site.owner->node, site.name);
        if (std::ranges::none_of(uses, fails)) continue;
        const evidence::Type declared = read_annotation(scope, *site.annotation);
        if (!declared.is("|") || std::ranges::none_of(declared.arguments, is_involved)) continue;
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
