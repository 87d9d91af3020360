#include "checks/rules/typing/mistyped_colon.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/python/semantic/signature.hpp"
#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

bool is_type(const Module& module, const Node& value) {
    if (value.is(Ast::BinOp) && value.op == Op::BitOr) {
        return std::ranges::all_of(
            value.nodes, [&](const Node* side) { return side->is_none() || is_type(module, *side); });
    }
    const std::string name =
        standard_name(module, value.is(Ast::Subscript) ? *value.child(Field::Value) : value);
    if (!name.empty()) return name != "any" && name != "callable";
    const Definition* defined = value.is(Ast::Name) ? module.find(value.id()) : nullptr;
    return defined != nullptr && defined->is_class();
}

bool may_hold_a_class(std::string_view name, const Node& scope) {
    static const RE2 kClassName(
        "(?i)(class|cls|type|factory|kind|cast|converter|constructor|parser)$|^_*(?-i)[A-Z]");
    bool used_as_class = false;
    walk(scope, [&](const Node& node) {
        if (last_name(node) != name) return true;
        const Node* callee = node.parent->child(Field::Func);
        used_as_class |=
            node.field == Field::Func || in_annotation(node) ||
            (callee != nullptr && last_name(*callee).starts_with("is") &&
             node.parent->children(Field::Args).size() == 2 && node.parent->nodes.back() == &node);
        return true;
    });
    return used_as_class || RE2::PartialMatch(name, kClassName);
}

/// Whether a method gives the attribute a value that is no class.
bool is_set_to_a_value(const Module& module, const Definition& owner, const Node& target, const Node& type) {
    // `parent = Node` may be a default that instances override with another class.
    const bool is_own_class = type.is(Ast::Name) && standard_name(module, type).empty();
    return std::ranges::any_of(find_all(*owner.node, Ast::Assign), [&](const Node* assignment) {
        if (dotted_name(assignment->child(Field::Targets)) != fmt::format("self.{}", target.id()))
            return false;
        const Node& value = *assignment->child(Field::Value);
        if (!value.is(Ast::Name)) return !is_type(module, value);
        const auto parameters = find_all(*module.definition_at(value.span.begin.line).node, Ast::Arg);
        const auto parameter =
            std::ranges::find(parameters, value.id(), [](const Node* arg) { return arg->arg(); });
        const Node* annotation =
            parameter == parameters.end() ? nullptr : (*parameter)->child(Field::Annotation);
        if (annotation == nullptr) return !is_own_class && !is_type(module, value);
        return !RE2::PartialMatch(module.source(*annotation), R"(\b([tT]ype|Callable)\b)");
    });
}

/// A class whose annotations are its fields.
bool is_record(const Module& module, const Definition& owner) {
    return owner.has_decorator("dataclass") ||
           std::ranges::any_of(owner.node->children(Field::Bases), [&](const Node* base) {
               const std::string name = standard_name(module, *base);
               return name == "TypedDict" || name == "NamedTuple";
           });
}

Remark remark_on(const ChangedFile& file, std::string_view name, Span target, const Node& type) {
    return {.path = file.path,
            .lines = {target.begin.line, type.span.end.line},
            .subject = std::string(name),
            .message = {"invalid_annotation.equals_for_colon",
                        {{"name", std::string(name)}, {"type", std::string(file.head->source(type))}}},
            .proposal = Proposal{.splices = {{{target.end, type.span.begin}, ": "}}}};
}

void add_attributes(std::vector<Remark>& remarks, const ChangedFile& file, const Definition& owner) {
    const Module& module = *file.head;
    const Definition* before = file.before(owner);
    for (const Node* statement : owner.node->children(Field::Body)) {
        if (!statement->is(Ast::Assign) || statement->nodes.size() != 2 ||
            !file.wrote(statement->span.lines()))
            continue;
        const Node& target = *statement->child(Field::Targets);
        const Node& value = *statement->child(Field::Value);
        if (!target.is(Ast::Name) || !is_type(module, value) || may_hold_a_class(target.id(), module.root()))
            continue;
        const auto same = [&](const Node* old) { return shape(*old) == shape(*statement); };
        if (before != nullptr && std::ranges::any_of(before->node->nodes, same)) continue;
        if (is_record(module, owner) || is_set_to_a_value(module, owner, target, value)) {
            remarks.push_back(remark_on(file, target.id(), target.span, value));
        }
    }
}

/// Only the base can tell `def f(n=int)` from `def zeros(dtype=int)`: there, the parameter was required.
void add_parameters(std::vector<Remark>& remarks, const ChangedFile& file, const Definition& function) {
    const Definition* before = file.before(function);
    if (before == nullptr || !before->is_function()) return;
    for (const semantic::Parameter& parameter : semantic::parameters(function)) {
        const auto old = semantic::parameter(*before, parameter.name);
        if (!old || old->fallback != nullptr || parameter.annotation != nullptr ||
            parameter.fallback == nullptr)
            continue;
        if (is_type(*file.head, *parameter.fallback) && !may_hold_a_class(parameter.name, *function.node)) {
            remarks.push_back(remark_on(file, parameter.name, parameter.node->span, *parameter.fallback));
        }
    }
}

}  // namespace

std::vector<Remark> mistyped_colons(const ChangedFile& file) {
    std::vector<Remark> remarks;
    for (const Definition& definition : file.head->definitions()) {
        if (definition.is_class()) add_attributes(remarks, file, definition);
        if (definition.is_function()) add_parameters(remarks, file, definition);
    }
    return remarks;
}

}  // namespace docent::checks::typing
