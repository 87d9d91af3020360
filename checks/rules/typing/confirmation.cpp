#include "checks/rules/typing/confirmation.hpp"

#include <algorithm>

#include <absl/strings/match.h>
#include <re2/re2.h>

#include "checks/python/semantic/bindings.hpp"
#include "checks/python/types/scope.hpp"
#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

/// None does not count: it is a placeholder as often as a value.
bool is_literal(const Node& value) {
    if (value.is(Ast::IfExp))
        return is_literal(*value.child(Field::Body)) && is_literal(*value.child(Field::Orelse));
    if (value.is(Ast::List, Ast::Tuple, Ast::Set, Ast::Dict, Ast::UnaryOp))
        return std::ranges::all_of(value.nodes, [](const Node* part) { return is_literal(*part); });
    return value.is(Ast::JoinedStr) || (value.is(Ast::Constant) && !value.is_none() && !value.is_ellipsis());
}

const Node* call_around(const Node& node) {
    const Node* found = &node;
    while (found != nullptr && !found->is(Ast::Call)) found = found->parent;
    return found;
}

/// Whether it calls a function that the repository defines once, with no decorator to change its signature.
bool calls_plain_function(const Change& change, const ChangedFile& file, const Node* call) {
    if (call == nullptr) return false;
    evidence::Scopes scopes(*change.head);
    const evidence::Binding callee =
        scopes.of(file.path, file.head).lookup(dotted_name(call->child(Field::Func)));
    return callee && callee.node->is_function() && callee.node->child(Field::DecoratorList) == nullptr;
}

bool is_unbound(const Module& module, const Node& name) {
    static const RE2 kMakesNames(R"(\b(globals|locals|vars|exec)\(|builtins|sys\.modules)");
    // gettext, Sphinx, IPython and Windows each supply some.
    static const RE2 kSupplied("_|ngettext|tags|get_config|get_ipython|display|WindowsError");
    if (RE2::FullMatch(name.id(), kSupplied) || module.text().line(name.span.begin.line).contains("# noqa"))
        return false;
    const semantic::Bindings bound = semantic::all_bindings(module.root());
    return name.is(Ast::Name) && !bound.contains(name.id()) && !bound.contains("*") &&
           !RE2::PartialMatch(module.text().str(), kMakesNames);
}

}  // namespace

bool is_confirmed(const Change& change, const ChangedFile& file, const Diagnostic& error,
                  const Site* culprit) {
    using enum Diagnostic::Kind;
    if (expects_failure(*file.head, error)) return false;
    const Node* value = &node_covering(file.head->root(), error.span);
    if (error.kind == UndefinedName) return is_unbound(*file.head, *value);
    if (error.kind == BadCall) return calls_plain_function(change, file, call_around(*value));
    if (value->is(Ast::Keyword, Ast::Yield, Ast::Return, Ast::AnnAssign)) value = value->child(Field::Value);
    if (value == nullptr || !is_literal(*value)) return false;
    // Another object's attribute may convert what it is given, as descriptors and attrs do.
    if (const Node* target = statement_of(*value).child(Field::Targets);
        error.kind == Assignment && target != nullptr && target->is(Ast::Attribute) &&
        target->child(Field::Value)->id() != "self")
        return false;
    if (error.kind != Argument) {
        return (error.kind == Assignment || error.kind == Element || error.kind == Result ||
                error.kind == Yield) &&
               call_around(*value) == nullptr;
    }
    if (culprit != nullptr && culprit->kind == Site::Kind::Parameter) return true;
    // An old annotation is often narrower than what works: `list` for any sequence, `int` for any number.
    return (value->is_string() || value->is_int()) && calls_plain_function(change, file, call_around(*value));
}

bool expects_failure(const Module& module, const Diagnostic& error) {
    for (const Node* node = &node_covering(module.root(), error.span); node->parent != nullptr;
         node = node->parent) {
        if (node->field != Field::Body) continue;
        const Node* item = node->parent->child(Field::Items);
        if (node->parent->child(Field::Handlers) != nullptr ||
            (item != nullptr && absl::StrContainsIgnoreCase(module.source(*item), "raises")))
            return true;
    }
    return false;
}

}  // namespace docent::checks::typing
