#include "checks/python/types/vocabulary.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/simplify.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// A type with this many names in it is not matched by chance.
constexpr int kDistinctive = 4;

std::set<std::string> words_of(std::string_view name) {
    static const RE2 kWord("([A-Z]?[a-z]+)");
    std::set<std::string> words;
    for (std::string word; RE2::FindAndConsume(&name, kWord, &word);)
        words.insert(absl::AsciiStrToLower(word));
    return words;
}

std::ptrdiff_t shared_words(std::string_view one, std::string_view other) {
    const std::set<std::string> words = words_of(one);
    return std::ranges::count_if(words_of(other),
                                 [&](const std::string& word) { return words.contains(word); });
}

int size_of(const Type& type) {
    int size = type.is("|") ? 0 : 1;
    for (const Type& argument : type.arguments) size += size_of(argument);
    return size;
}

bool is_type_name(std::string_view name) {
    static const RE2 kTypeName("_?[A-Z].*[a-z].*");
    return RE2::FullMatch(name, kTypeName);
}

/// As if an annotation of the module had spelt it so.
Type spelt(Type type, std::string_view name, const Scope& scope) {
    type.written = name;
    type.origin = &scope.module();
    return type;
}

/// Each capitalised name of the module that means a type.
std::vector<Type> named_types(const Scope& scope) {
    std::vector<Type> types;
    for (const auto& [name, nodes] : own_bindings(scope.module().root())) {
        if (!is_type_name(name) || !scope.lookup(name)) continue;
        if (Type type = scope.named(name); type.known()) types.push_back(spelt(std::move(type), name, scope));
    }
    return types;
}

/// What the module's capitalised names are assigned in, if all their words are in `hint`.
std::map<std::string, Binding> assignments_named_in(const Scope& scope, std::string_view hint) {
    std::map<std::string, Binding> found;
    for (const auto& [name, nodes] : own_bindings(scope.module().root())) {
        if (!is_type_name(name) || !std::ranges::includes(words_of(hint), words_of(name))) continue;
        if (const Binding binding = scope.lookup(name);
            binding && binding.node->child(Field::Value) != nullptr)
            found.emplace(name, binding);
    }
    return found;
}

/// `Pos` for `pos`, after `Pos = int`.
Type renamed(const Type& scalar, const Scope& scope, std::string_view hint) {
    for (const auto& [name, binding] : assignments_named_in(scope, hint)) {
        if (is_name(binding.node->child(Field::Value), scalar.name))
            return spelt(generalised(scalar), name, scope);
    }
    return scalar;
}

Type aliased(Type type, const std::vector<Type>& aliases, std::string_view hint) {
    if (!type.written.empty() || !type.known()) return type;
    const Type* best = nullptr;
    std::pair<std::ptrdiff_t, int> best_score;
    for (const Type& alias : aliases) {
        const Type value = allows_none(alias) ? type : without_none(type);
        const std::ptrdiff_t shared = shared_words(alias.written, hint);
        const bool same =
            identity(generalised(value)) == identity(alias) ||
            (is_complete(value) && fits(alias, value) == Fit::Yes && fits(value, alias) == Fit::Yes);
        // Nothing shows a function's signature, so a module's one alias for a function is the best there is.
        const bool callable = value.is("collections.Callable") && alias.is(value.name) &&
                              (shared > 0 || std::ranges::count(aliases, value.name, &Type::name) == 1);
        const bool covers = !value.is_scalar() && is_complete(value) && fits(value, alias) == Fit::Yes;
        const bool many =
            alias.is("|") && members(value).size() >= kDistinctive && fits(value, alias) != Fit::No;
        const bool is_its_name = words_of(alias.written) == words_of(hint) &&
                                 std::ranges::all_of(members(value), [&](const Type& each) {
                                     return each.derives_from(alias.name) && fits(each, alias) != Fit::No;
                                 });
        const bool apt = callable || many || is_its_name ? true
                         : same ? shared > 0 || alias.is("|") || size_of(alias) >= kDistinctive
                                : covers && (shared > 0 || size_of(value) >= 2 * kDistinctive);
        const std::pair score(shared, same ? 0 : -size_of(alias));
        if (apt && (best == nullptr || score > best_score))
            std::tie(best, best_score) = std::pair(&alias, score);
    }
    if (best == nullptr) {
        for (Type& argument : type.arguments) argument = aliased(argument, aliases, type.is("|") ? hint : "");
        return type;
    }
    if (allows_none(*best) || !allows_none(type)) return *best;
    // `union_of` would spell the alias out.
    return {.name = "|", .arguments = {*best, members(type).back()}};
}

bool has_members(const Type& type, const Demands& demands) {
    return std::ranges::all_of(demands.members, [&](std::string_view name) {
        return std::ranges::any_of(classes_above(type), [&](const Type& each) {
            return class_member(*each.definition, name) != nullptr ||
                   std::ranges::contains(self_attributes(each.owner->module(), *each.definition), name,
                                         &Node::attr);
        });
    });
}

}  // namespace

Type with_aliases(const Type& type, const Scope& scope, std::string_view hint) {
    if (type.is_scalar()) return type.written.empty() ? renamed(type, scope, hint) : type;
    std::vector<Type> aliases = named_types(scope);
    std::erase_if(aliases, [](const Type& each) { return each.arguments.empty(); });
    return aliased(type, aliases, hint);
}

Type with_bases(const Type& type, const Scope& scope, std::string_view hint, const Demands& demands) {
    if (!type.written.empty()) return type;
    if (type.definition == nullptr) {
        Type whole = type;
        for (Type& argument : whole.arguments)
            argument = with_bases(argument, scope, hint, type.is("|") ? demands : Demands{});
        return type.is("|") ? simplified(union_of(whole.arguments)) : whole;
    }
    const std::vector<Type> known = named_types(scope);
    std::vector<Type> bases = classes_above(type);
    std::erase_if(bases, [&](const Type& base) {
        return !std::ranges::contains(known, base.definition, &Type::definition) ||
               (!base.is(type.name) && !has_members(base, demands));
    });
    const auto named = std::ranges::find_if(bases, [&](const Type& base) {
        return words_of(last_part(base.name)) == words_of(hint.substr(hint.rfind('_') + 1));
    });
    return named != bases.end() ? *named : bases.empty() ? type : bases.front();
}

Type narrower_alias(const Scope& scope, std::string_view function, const Type& returned) {
    if (!returned.is_scalar()) return {};
    for (const auto& [name, binding] : assignments_named_in(scope, function)) {
        const Node& value = *binding.node->child(Field::Value);
        const bool is_new = callee(value) == "NewType";
        const Type first =
            members(read_annotation(*binding.scope, is_new ? *value.nodes.back() : value)).front();
        if (returned.is(first.name) && (is_new || !first.literal.empty()))
            return spelt(returned, name, scope);
    }
    return {};
}

Type alias_of_object(const Scope& scope, std::string_view parameter) {
    for (const auto& [name, binding] : assignments_named_in(scope, parameter)) {
        if (is_name(binding.node->child(Field::Value), "object")) return spelt({}, name, scope);
    }
    return {};
}

Type free_type_variable(const Subject& subject) {
    const Scope& scope = *subject.scope;
    for (const auto& [name, nodes] : own_bindings(scope.module().root())) {
        const Node* own = scope.own(name);
        const Node* call = own == nullptr ? nullptr : own->child(Field::Value);
        const auto uses_it = [&](const Node* base) { return !mentions(*base, name).empty(); };
        if (call != nullptr && callee(*call) == "TypeVar" && call->nodes.size() == 2 &&
            std::ranges::none_of(subject.function->parent->node->children(Field::Bases), uses_it))
            return spelt({}, name, scope);
    }
    return {};
}

Type shared_base(const Subject& subject, const Type& type, const Demands& demands) {
    if (!subject.function->parent->is_class() || !type.written.empty()) return {};
    const Type own = subject.scope->class_type(*subject.function->parent->node);
    for (const Type& base : classes_above(type)) {
        if (own.derives_from(base.name))
            return base.owner == subject.scope && has_members(base, demands) ? base : Type{};
    }
    return {};
}

Type class_for(const Scope& scope, std::string_view hint, const Demands& demands) {
    std::vector<Type> classes = named_types(scope);
    const auto alias = std::ranges::find_if(classes, [&](const Type& each) {
        return each.definition == nullptr && !each.arguments.empty() &&
               words_of(each.written) == words_of(hint);
    });
    const auto is_of_mappings = [](std::string_view name) {
        return one_of(name, {"get", "pop", "items", "keys", "values", "update", "setdefault"});
    };
    if (alias != classes.end() &&
        (demands.members.empty() || (alias->derives_from("collections.Mapping") &&
                                     std::ranges::all_of(demands.members, is_of_mappings))))
        return *alias;
    std::erase_if(classes, [&](const Type& each) {
        return each.definition == nullptr || !has_members(each, demands) ||
               (demands.members.size() < 2 && words_of(each.written) != words_of(hint));
    });
    const Type common = simplified(union_of(classes));
    return common.is("|") ? Type{} : common;
}

}  // namespace docent::checks::evidence
