#include "checks/rules/annotations/runtime_shape.hpp"

#include <algorithm>

#include <absl/strings/str_cat.h>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

std::string head_name(const Node& node) {
    const Node* head = node.is(Ast::Subscript) ? node.child(Field::Value)
                       : node.is(Ast::Call)    ? node.child(Field::Func)
                                               : &node;
    return std::string(last_part(dotted_name(head)));
}

bool only_annotates(const Module& module, std::string_view name) {
    std::vector<const Node*> uses = mentions(module.root(), name);
    std::erase_if(uses, [](const Node* use) { return !is_load(*use); });
    return !uses.empty() && std::ranges::all_of(uses, [](const Node* use) { return in_annotation(*use); });
}

/// A TypedDict, Protocol or NamedTuple, or a class of declarations that extends one.
bool defines_type_by_class(const Module& module, const Node& class_def) {
    const Node* base = class_def.child(Field::Bases);
    for (const Node* heir = &class_def; base != nullptr; base = heir->child(Field::Bases)) {
        const Definition* own = module.find(head_name(*base));
        if (own == nullptr || own->node->span.begin >= heir->span.begin) break;
        if (!methods(module, *heir).empty()) return false;
        heir = own->node;
    }
    return base != nullptr && one_of(head_name(*base), {"TypedDict", "Protocol", "NamedTuple"});
}

bool defines_type_by_assignment(const Module& module, const Node& statement) {
    const Node& value = *statement.child(Field::Value);
    const Node* annotation = statement.child(Field::Annotation);
    if (annotation != nullptr && head_name(*annotation) == "TypeAlias") return true;
    if (value.is(Ast::Call)) {
        return one_of(callee(value), {"TypeVar", "ParamSpec", "TypeVarTuple", "NewType", "TypedDict",
                                      "NamedTuple", "namedtuple"});
    }
    if (!value.is(Ast::Subscript, Ast::BinOp, Ast::Name, Ast::Attribute) || statement.parent->is_function())
        return false;
    return one_of(head_name(value), {"Union", "Optional", "Literal", "Callable"}) ||
           only_annotates(module, statement.nodes.front()->id());
}

bool runs(const Module& module, const Node& statement) {
    if (statement.is(Ast::Import, Ast::ImportFrom, Ast::Pass, Ast::TypeAlias) ||
        is_type_checking_block(statement))
        return false;
    if (statement.is(Ast::Expr)) return !statement.child(Field::Value)->is(Ast::Constant);
    if (statement.is_function()) return !definition_of(module, statement).has_decorator("overload");
    if (statement.is(Ast::ClassDef)) return !defines_type_by_class(module, statement);
    if (statement.is(Ast::Assign) || statement.is(Ast::AnnAssign)) {
        const Node* value = statement.child(Field::Value);
        if (value == nullptr) return false;
        // `x = cast(int, x)`
        const bool only_casts =
            callee(*value) == "cast" &&
            runtime_shape(module, *value) == runtime_shape(module, *statement.nodes.front());
        return !only_casts && !defines_type_by_assignment(module, statement);
    }
    // A choice between imports, by Python's version or by what is installed.
    const bool only_imports = statement.is(Ast::If, Ast::Try, Ast::ExceptHandler) &&

                              std::ranges::all_of(statement.nodes, [&](const Node* part) {
                                  return part->fills(Field::Test, Field::Type) || !runs(module, *part);
                              });
    return !only_imports;
}

}  // namespace

std::vector<const Node*> running_statements(const Module& module, const Node& owner, Field field) {
    std::vector<const Node*> statements = owner.children(field);
    std::erase_if(statements, [&](const Node* statement) { return !runs(module, *statement); });
    return statements;
}

std::vector<const Node*> running_trimmings(const Node& definition) {
    std::vector<const Node*> found;
    for (const Node* node : definition.nodes) {
        if (!node->fills(Field::DecoratorList, Field::Bases, Field::Keywords)) continue;
        if (one_of(head_name(*node),
                   {"Generic", "object", "final", "override", "no_type_check", "runtime_checkable"}))
            continue;
        found.push_back(node->is(Ast::Subscript) ? node->child(Field::Value) : node);
    }
    return found;
}

std::string runtime_shape(const Module& module, const Node& node) {
    if (node.is_function() || node.is(Ast::ClassDef)) return absl::StrCat(node.kind, " ", node.name());
    if (const auto arguments = node.children(Field::Args);
        callee(node) == "cast" && arguments.size() == 2 &&
        module.resolve(dotted_name(node.child(Field::Func))).starts_with("typing")) {
        return runtime_shape(module, *arguments.back());
    }
    std::string text = absl::StrCat(node.is(Ast::AnnAssign) ? Ast::Assign : node.kind, "(");
    for (const auto& [leaf, value] : node.leaves) absl::StrAppend(&text, value.size(), ":", value);
    for (const Node* child : node.nodes) {
        const bool is_statement = child->fills(Field::Body, Field::Orelse, Field::Finalbody) &&
                                  !node.is(Ast::IfExp) && !node.is(Ast::Lambda);
        if (child->field == Field::Annotation || (is_statement && !runs(module, *child))) continue;
        absl::StrAppend(&text, child->fills(Field::Target, Field::Targets) ? Field::Target : child->field,
                        "=", runtime_shape(module, *child));
    }
    return text + ")";
}

}  // namespace docent::checks::rules::annotations
