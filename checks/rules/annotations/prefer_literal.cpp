// prefer-literal: a `str` parameter that takes only a few values.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/guards.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/annotations/parameter_advice.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

using Choices = std::vector<std::string_view>;

/// A longer list is better kept in one place than repeated in a signature.
constexpr std::size_t kMaxChoices = 12;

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

std::vector<Remark> check_prefer_literal(const ReviewedFile& reviewed) {
    return advise_on_parameters(reviewed, literal_advice);
}

}  // namespace

Rule prefer_literal() {
    return {.name = "prefer-literal", .check = per_file<check_prefer_literal>};
}

}  // namespace docent::checks::rules::annotations
