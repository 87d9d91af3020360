// Parameters whose annotation is right, but says less than it could or asks for more than is needed.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/types/clues.hpp"
#include "checks/python/types/guards.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/python/types/uses.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/python/types/words.hpp"
#include "checks/rules/annotations/checks.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;
using Choices = std::vector<std::string_view>;

/// A longer list is better kept in one place than repeated in a signature.
constexpr std::size_t kMaxChoices = 12;

/// Whether the evidence calls for another class altogether, which makes advice about this one moot.
bool is_of_another_class(const Facts& facts, const Subject& subject, const Parameter& given) {
    const auto found = weigh_parameter(facts, subject, given);
    return found && !without_none(found->better)
                         .is(without_none(read_annotation(*subject.scope, *given.annotation)).name);
}

/// Calls `advise` for each parameter that the change typed, unless something else fixes its type.
template <typename Advise>
std::vector<Remark> advise_on_parameters(const ReviewedFile& reviewed, Advise advise) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!is_public(reviewed.module, *function) || function->has_decorator("override") ||
            function->has_decorator("register") || is_overloaded(reviewed.module, *function)) {
            continue;
        }
        const Subject subject = subject_of(reviewed.scope, *function);
        for (const Parameter& given : parameters(*function)) {
            if (subject.code == nullptr || given.variadic || !reviewed.typed(*function, given)) continue;
            std::optional<Remark> remark = advise(subject, given);
            if (!remark || is_of_another_class(reviewed.facts, subject, given)) continue;
            remark->lines = given.annotation->span.lines();
            remark->subject = remark->message.args["name"] = given.name;
            remarks.push_back(std::move(*remark));
        }
    }
    return remarks;
}

/// The `X` of an annotation `X`, `X | None` or `Optional[X]`.
const Node& apart_from_none(const Parameter& given) {
    const Node& annotation = *given.annotation;
    if (annotation.is(Ast::BinOp) && annotation.nodes.back()->is_none()) return *annotation.nodes.front();
    const bool optional =
        annotation.is(Ast::Subscript) && last_part(dotted_name(annotation.child(Field::Value))) == "Optional";
    return optional ? *annotation.child(Field::Slice) : annotation;
}

/// The value of a variable, global or class attribute that is assigned once and never changed.
const Node* constant_value(const Subject& subject, const Node& reference) {
    const bool is_attribute = reference.is(Ast::Attribute);
    if (is_attribute &&
        !one_of(dotted_name(reference.child(Field::Value)), {"self", "cls", subject.code->parent->name}))
        return nullptr;
    const std::string_view name = reference.last_name();
    if (!is_attribute && parameter(*subject.code, name)) return nullptr;
    const bool is_local = !is_attribute && rebinds(*subject.code->node, name);
    std::vector<const Node*> stores;
    bool changed = false;
    walk(is_local ? *subject.code->node : subject.code_scope->module().root(), [&](const Node& node) {
        if (!is_name(&node, name) && node.attr() != name) return true;
        if (!is_load(node)) stores.push_back(&node);
        changed |= is_mutated(node);
        return true;
    });
    return stores.size() == 1 && !changed ? assigned_value(*stores.front()) : nullptr;
}

/// The strings in a collection, or the keys of a table. Empty if it may hold anything else.
Choices strings_in(const Subject& subject, const Node* collection) {
    if (callee(*collection) == "keys" && collection->child(Field::Func)->is(Ast::Attribute))
        collection = collection->child(Field::Func)->child(Field::Value);
    if (collection->is(Ast::Name) || collection->is(Ast::Attribute))
        collection = constant_value(subject, *collection);
    if (collection != nullptr &&
        one_of(callee(*collection), {"frozenset", "set", "tuple", "MappingProxyType"}))
        collection = collection->child(Field::Args);
    if (collection == nullptr) return {};
    Choices choices;
    for (const Node* item : collection->children(collection->is(Ast::Dict) ? Field::Keys : Field::Elts)) {
        if (!item->is_string()) return {};
        choices.push_back(item->value());
    }
    return choices;
}

Choices checked_choices(const Subject& subject, std::string_view name) {
    const auto guard = value_guard(*subject.code, name);
    if (!guard) return {};
    Choices choices;
    for (const Node* option : guard->options) {
        if (!option->is_string()) return {};
        choices.push_back(option->value());
    }
    for (const Node* collection : guard->collections) {
        const Choices more = strings_in(subject, collection);
        if (more.empty()) return {};
        choices.append_range(more);
    }
    return choices;
}

/// The keys of the table that the parameter indexes, if it has no other use than to be shown.
Choices indexing_choices(const Subject& subject, std::string_view name) {
    Choices choices;
    for (const Node* use : mentions(*subject.code->node, name)) {
        if (use->parent->is(Ast::FormattedValue)) continue;
        if (use->field != Field::Slice || !is_load(*use->parent)) return {};
        const Choices keys = strings_in(subject, use->parent->child(Field::Value));
        if (keys.empty() || (!choices.empty() && !std::ranges::is_permutation(keys, choices))) return {};
        choices = keys;
    }
    const auto falls_back = [](const Node* handler) { return !handler->nodes.back()->is(Ast::Raise); };
    return std::ranges::any_of(find_all(*subject.code->node, Ast::ExceptHandler), falls_back) ? Choices()
                                                                                              : choices;
}

/// Narrowing a parameter of an inherited method would break its base's promise.
bool is_inherited(const Subject& subject) {
    const Definition& function = *subject.function;
    if (!function.parent->is_class() || function.node->name() == "__init__") return false;
    return std::ranges::any_of(
        subject.scope->lineage(*function.parent->node).classes,
        [&](const Binding& base) { return class_member(*base.node, function.node->name()) != nullptr; });
}

std::optional<Remark> literal_advice(const Subject& subject, const Parameter& given) {
    const Node& plain = apart_from_none(given);
    if (!is_name(&plain, "str")) return std::nullopt;
    Choices choices = checked_choices(subject, given.name);
    const bool checked = !choices.empty();
    if (!checked) choices = indexing_choices(subject, given.name);
    std::vector<std::string> values;
    for (const std::string_view choice : choices) {
        if (!std::ranges::contains(values, evidence::quoted(choice)))
            values.push_back(evidence::quoted(choice));
    }
    const bool odd_default = given.fallback != nullptr && given.fallback->is_string() &&
                             !std::ranges::contains(choices, given.fallback->value());
    if (values.size() < 2 || values.size() > kMaxChoices || odd_default || is_inherited(subject))
        return std::nullopt;
    const std::string literal = absl::StrCat("Literal[", absl::StrJoin(values, ", "), "]");
    return Remark{
        .message = {.key = checked ? "annotations.literal_checked" : "annotations.literal_indexes",
                    .args = {{"better", literal}}},
        .proposal = Proposal{.splices = {{plain.span, literal}}, .imports = {{"typing", "Literal"}}}};
}

/// Whether the callee is known to do no more than read its argument.
bool only_reads_argument(const Scope& scope, const Node& call, const Node& argument) {
    const std::string name = dotted_name(call.child(Field::Func));
    if (const Node* own = scope.own(name); own != nullptr && own->is_function()) {
        return std::ranges::any_of(
            parameters(definition_of(scope.module(), *own)), [&](const Parameter& given) {
                if (given.annotation == nullptr || argument_for(call, given) != &argument) return false;
                const Type type = read_annotation(scope, *given.annotation);
                return type.nature == Type::Nature::Abstract && !type.name.contains("Mutable");
            });
    }
    if (callee(call) == "join")
        return call.child(Field::Func)->is(Ast::Attribute) &&
               call.child(Field::Func)->child(Field::Value)->is_string();
    return one_of(scope.module().resolve(name),
                  {"len",  "sum",  "min", "max",    "sorted", "reversed",  "enumerate",
                   "zip",  "any",  "all", "list",   "tuple",  "set",       "frozenset",
                   "dict", "iter", "map", "filter", "bool",   "math.fsum", "math.prod"});
}

bool is_read(const Scope& scope, const Node& use) {
    const Node& parent = *use.parent;
    if (!is_load(use) || is_mutated(use)) return false;
    if (use.fills(Field::Iter, Field::Test) ||
        parent.is(Ast::Starred, Ast::UnaryOp, Ast::FormattedValue, Ast::YieldFrom))
        return true;
    if (parent.is(Ast::BoolOp)) return parent.field == Field::Test;
    if (parent.is(Ast::Compare))
        return parent.applies(Op::Is, Op::IsNot) ||
               (use.field == Field::Comparators && parent.applies(Op::In, Op::NotIn));
    // A slice of a Sequence is no list either.
    if (parent.is(Ast::Subscript))
        return use.field == Field::Value &&
               (!parent.child(Field::Slice)->is(Ast::Slice) || is_read(scope, parent));
    if (parent.is(Ast::Keyword)) return parent.arg().empty();
    if (parent.is(Ast::Assign)) return parent.child(Field::Targets)->is(Ast::Tuple);
    if (const Node* call = call_on(use))
        return one_of(callee(*call), {"index", "count", "get", "keys", "values", "items"});
    const Node* call = call_taking(use);
    return call != nullptr && only_reads_argument(scope, *call, use);
}

std::optional<Remark> abstract_advice(const ReviewedFile& reviewed, const Subject& subject,
                                      const Parameter& given) {
    const Node& generic = apart_from_none(given);
    const bool is_compiled = subject.code->has_decorator("jit") || subject.code->has_decorator("njit");
    if (!generic.is(Ast::Subscript) || is_setter(*subject.function) || is_compiled) return std::nullopt;
    const Node& container = *generic.child(Field::Value);
    const Type type = read_annotation(reviewed.scope, generic);
    const bool is_list = type.is("list") && type.arguments.size() == 1;
    if ((!is_list && !(type.is("dict") && type.arguments.size() == 2)) ||
        !one_of(last_part(dotted_name(&container)), {"list", "List", "dict", "Dict"})) {
        return std::nullopt;
    }
    const auto uses = mentions(*subject.code->node, given.name);
    if (uses.empty() ||
        !std::ranges::all_of(uses, [&](const Node* use) { return is_read(*subject.code_scope, *use); }) ||
        has_documented_keys(reviewed, *subject.function, given)) {
        return std::nullopt;
    }
    const std::string better = is_list ? "Sequence" : "Mapping";
    return Remark{.message = {.key = "annotations.abstract_param",
                              .args = {{"declared", type.name}, {"better", better}}},
                  .proposal = Proposal{.splices = {{container.span, better}},
                                       .imports = {{"collections.abc", better}}}};
}

}  // namespace

std::vector<Remark> prefer_literal(const ReviewedFile& reviewed) {
    return advise_on_parameters(reviewed, literal_advice);
}

std::vector<Remark> prefer_abstract_param(const ReviewedFile& reviewed) {
    return advise_on_parameters(reviewed, [&](const Subject& subject, const Parameter& given) {
        return abstract_advice(reviewed, subject, given);
    });
}

}  // namespace docent::checks::rules::annotations
