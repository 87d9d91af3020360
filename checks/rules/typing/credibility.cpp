#include "checks/rules/typing/credibility.hpp"

#include <algorithm>

#include "checks/model/preset.hpp"
#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

bool is_declared(const Module& module, const Node& target) {
    const std::string_view name = target.last_name();
    const auto declares = [&](const Node* statement) {
        return statement->child(Field::Target)->last_name() == name;
    };
    const auto sets = [&](const Definition& each) {
        return each.has_decorator("setter") && each.node->name() == name;
    };
    const Node& scope =
        target.is(Ast::Name) ? *module.definition_at(target.span.begin.line).node : module.root();
    return std::ranges::any_of(find_all(scope, Ast::AnnAssign), declares) ||
           std::ranges::any_of(module.definitions(), sets);
}

/// The target of a second assignment to something whose type mypy only guessed from the first, or the
/// statement if it is an import or the like. Null for any other error.
const Node* rebinding_in(const Diagnostic& error, const Module& module) {
    const Node& failing = node_covering(module.root(), error.span);
    const Node& statement = statement_of(failing);
    const bool of_element = error.kind == Diagnostic::Kind::Element;
    const bool of_value =
        of_element && statement.is(Ast::Assign) && !statement.child(Field::Value)->is(Ast::Call);
    if (!(error.kind == Diagnostic::Kind::Assignment || of_value) || statement.is(Ast::AnnAssign) ||
        statement.is_function())
        return nullptr;
    const Node* target = statement.child(statement.is(Ast::Assign) ? Field::Targets : Field::Target);
    while (target != nullptr && target->is(Ast::Subscript)) target = target->child(Field::Value);
    if (target == nullptr) return &statement;
    return is_declared(module, *target) ? nullptr : target;
}

}  // namespace

bool is_side_effect(const Diagnostic& error, const Module& module, const Checked& checked) {
    if (error.derived) return true;
    if (checked.opaque_imports.empty()) return false;
    const bool has_star = std::ranges::contains(module.imports(), "*", &Import::bound);
    return error.about_any || (has_star && error.kind == Diagnostic::Kind::UndefinedName);
}

bool is_pedantic(const Diagnostic& error, const Module& module) {
    return error.pedantic || rebinding_in(error, module) != nullptr;
}

bool repeats_pedantry(const Diagnostic& error, const Module& module, const Checked& checked) {
    const Node& failing = node_covering(module.root(), error.span);
    const Node& statement = statement_of(failing);
    const auto names = find_all(statement.child(Field::Body) == nullptr ? statement : failing, Ast::Name);
    const Definition& scope = module.definition_at(error.span.begin.line);
    return std::ranges::any_of(checked.errors, [&](const Diagnostic& other) {
        const bool is_lookup =
            error.kind == Diagnostic::Kind::UndefinedName || error.kind == Diagnostic::Kind::MissingAttribute;
        if (is_lookup && error.is_new && !other.is_new && other.message == error.message) return true;
        if (other.span.begin.line >= error.span.begin.line || !scope.lines.contains(other.span.begin.line))
            return false;
        const Node* rebound = rebinding_in(other, module);
        const auto uses_it = [&](const Node* name) { return name->id() == rebound->id(); };
        return rebound != nullptr && std::ranges::any_of(names, uses_it);
    });
}

bool is_certain(const Diagnostic& error) {
    return error.kind == Diagnostic::Kind::UndefinedName || error.kind == Diagnostic::Kind::BadCall;
}

Excerpt quotation(const Diagnostic& error, std::string words) {
    static const std::map<std::string_view, std::string> kLabels{{"mypy", "typing.mypy_says"},
                                                                 {"pyright", "typing.pyright_says"},
                                                                 {"pyrefly", "typing.pyrefly_says"},
                                                                 {"ty", "typing.ty_says"}};
    return {kLabels.at(error.tool), std::move(words)};
}

bool must_pass(const Checked& checked, const Settings& settings) {
    return checked.scrutiny == Scrutiny::Binding ||
           (checked.scrutiny == Scrutiny::Advisory && values_of(settings.preset).strict);
}

}  // namespace docent::checks::typing
