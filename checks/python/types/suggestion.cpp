#include "checks/python/types/suggestion.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/data_model.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/namesakes.hpp"
#include "checks/python/types/relatives.hpp"
#include "checks/python/types/sightings.hpp"
#include "checks/python/types/simplify.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/python/types/vocabulary.hpp"

namespace docent::checks::evidence {
namespace {

/// A value of more kinds than this is whatever the caller likes.
constexpr std::size_t kMaxKinds = 4;

/// Nobody would write a type with more names than this, unless through an alias.
constexpr int kMaxNames = 12;

int names_in(const Type& type) {
    int names = type.is("|") && type.written.empty() ? 0 : 1;
    for (const Type& argument : type.written.empty() ? type.arguments : std::vector<Type>())
        names += names_in(argument);
    return names;
}

bool is_unwieldy(const Type& type) {
    return type.written.empty() &&
           (members(without_none(type)).size() > kMaxKinds || names_in(type) > kMaxNames) &&
           !(type.is("|") && type.arguments.front().is("|"));
}

bool has_name(const Type& type) {
    return type.known() || (!type.written.empty() && !type.written.ends_with("Any"));
}

bool says_something(const Type& type) {
    return has_name(without_none(type)) && std::ranges::all_of(members(type), has_name);
}

Type or_none(const Type& type, bool wanted = true) {
    return wanted && !allows_none(type) && !type.is("object") ? union_of({type, known_class("None")}) : type;
}

Basis basis_of(const Clues& clues) {
    using enum Clue::Source;
    const auto has = [&](Clue::Source source) { return std::ranges::contains(clues, source, &Clue::source); };
    if (has(Tested) || has(Seen)) return Basis::Tests;
    if (has(Passed) || has(Received)) return Basis::Examples;
    return has(Docstring) && !has(Guard) ? Basis::Docstring : Basis::Code;
}

/// `Iterable`, `Sequence` or `Mapping` for the containers that the function only reads.
Type abstracted(const Type& type, Demands::Access access, bool is_api) {
    using enum Demands::Access;
    if (!type.written.empty() || access == Nothing) return type;
    std::vector<Type> kept;
    std::vector<Type> elements;
    int kinds = 0;
    bool indexable = true;
    for (Type member : members(type)) {
        const bool record = member.is_fixed_tuple() && member.arguments.size() > 1;
        if (member.is("dict") && access != Anything && is_api && member.written.empty()) {
            kept.push_back(value_of("collections.Mapping", member.arguments));
        } else if (member.written.empty() && (!record || access == Iterating) && !member.is_scalar() &&
                   !member.derives_from("collections.Mapping") &&
                   (is_container(member) || member.derives_from("collections.Iterator") ||
                    member.is("range"))) {
            ++kinds;
            indexable &= member.derives_from("collections.Sequence");
            if (member.is("range")) member.arguments = {value_of("int")};
            elements.append_range(member.arguments | std::views::filter([](const Type& each) {
                                      return each.known() && !each.is("...");
                                  }));
        } else {
            kept.push_back(member);
        }
    }
    const bool immutable = std::ranges::any_of(
        members(type), [](const Type& each) { return one_of(each.name, {"tuple", "frozenset"}); });
    if (kinds == 1 && (access == Anything || !is_api || immutable)) return type;
    const char* name = access == Iterating ? "collections.Iterable"
                       : indexable         ? "collections.Sequence"
                                           : "collections.Collection";
    if (kinds > 0) kept.insert(kept.begin(), value_of(name, {simplified(union_of(elements))}));
    return union_of(kept);
}

std::vector<Sighting> passed_in_tests(const Clues& clues) {
    const auto tested = std::ranges::find(clues, Clue::Source::Tested, &Clue::source);
    return tested == clues.end() ? std::vector<Sighting>() : tested->sightings;
}

/// What several tests pass, without what one or two get away with.
Type usual_type(const Clues& clues) {
    return type_seen({std::from_range, passed_in_tests(clues) | std::views::filter(&Sighting::common)});
}

/// The classes that tests pass, each by its own name.
Type each_seen(const Clues& clues) {
    return generalised(
        union_of({std::from_range, passed_in_tests(clues) | std::views::transform(&Sighting::type)}));
}

/// Drops the odd `list[int | str]` where lists of one kind of scalar are the rule.
Clues without_strays(Clues clues) {
    for (Clue& clue : clues) {
        const std::vector<Sighting> all = clue.sightings;
        const auto is_stray = [&](const Sighting& each) {
            return !each.common && std::ranges::any_of(all, [&](const Sighting& other) {
                return other.common && other.type.is(each.type.name) && other.type.arguments.size() == 1 &&
                       other.type.arguments.front().is("str");
            });
        };
        if (std::erase_if(clue.sightings, is_stray) > 0) clue.type = type_seen(clue.sightings);
    }
    return clues;
}

/// What the module's callers declare for the place where they keep the result.
Type kept_as(const Subject& subject) {
    const Scope& scope = *subject.code_scope;
    for (const Node* call : calls_to(scope, *subject.code)) {
        const Node& statement = *call->parent;
        const Definition& caller = scope.module().definition_at(call->span.begin.line);
        if (statement.is(Ast::AnnAssign)) return read_annotation(scope, *statement.child(Field::Annotation));
        if (!statement.is(Ast::Assign) || !caller.is_function() || !caller.parent->is_class()) continue;
        const Binding member =
            member_of({&scope, caller.parent->node}, statement.child(Field::Targets)->attr());
        if (member && member.node->is(Ast::AnnAssign))
            return read_annotation(*member.scope, *member.node->child(Field::Annotation));
    }
    return {};
}

/// Adds the classes that the function has a branch for, and that no value was seen of.
Type with_classes(const Type& type, const Type& classes) {
    std::vector<Type> all = members(type);
    for (const Type& each : members(classes)) {
        // A checker may take a bytearray for bytes, but the code tells them apart.
        if (is_complete(each) && (disjoint(each, type) || each.is("bytearray"))) all.push_back(each);
    }
    return simplified(union_of(all));
}

/// A type for a parameter that nothing was seen to pass.
Suggestion guessed(const Subject& subject, const Parameter& given, const Demands& demands) {
    if (has_name(demands.stored_as)) return {{demands.stored_as}};
    if (Type type = passed_by_callers(subject, given); says_something(type))
        return {{std::move(type)}, Basis::Callers};
    if (has_name(demands.passed_as)) return {{demands.passed_as}};
    if (Type type = overrides_type(subject, &given); has_name(type))
        return {{std::move(type)}, Basis::Inherited};
    if (demands.implied.known() && !demands.only_a_condition) return {{demands.implied}};
    if (Type type = namesakes_type(subject, given); has_name(type))
        return {{std::move(type)}, Basis::Namesakes};
    if (Type type = class_for(*subject.scope, given.name, demands); type.known())
        return {{std::move(type)}, Basis::Namesakes};
    return demands.implied.known() ? Suggestion{{demands.implied}, Basis::Namesakes} : Suggestion{};
}

bool always_returns(const Definition& function, const std::function<bool(const Node&)>& test) {
    std::vector<const Node*> returns = own_nodes(*function.node);
    std::erase_if(returns, [](const Node* node) { return !node->is(Ast::Return); });
    return !returns.empty() && !falls_through(function.node->children(Field::Body)) &&
           std::ranges::all_of(returns, [&](const Node* each) {
               return each->child(Field::Value) != nullptr && test(*each->child(Field::Value));
           });
}

bool gives_back(const Subject& subject, std::string_view name) {
    return subject.code != nullptr && !rebinds(*subject.code->node, name) &&
           always_returns(*subject.code, [&](const Node& value) { return is_name(&value, name); });
}

/// The module's own ways to say that a parameter takes any object.
std::vector<Type> names_for_anything(const Subject& subject, std::string_view name, bool is_varied,
                                     bool optional) {
    std::vector<Type> types;
    if (is_varied && gives_back(subject, name)) types.push_back(free_type_variable(subject));
    const Type alias = alias_of_object(*subject.scope, name);
    types.push_back(optional ? Type{.name = "|", .arguments = {alias, known_class("None")}} : alias);
    std::erase_if(types, std::not_fn(says_something));
    return types;
}

bool returns_own_kind(const Definition& method) {
    return method.parent->is_class() && always_returns(method, [&](const Node& value) {
               const Node* maker = value.is(Ast::Call) ? value.child(Field::Func) : nullptr;
               return is_name(&value, self_name(method)) || is_name(maker, "cls") ||
                      (maker != nullptr && (maker->attr() == "__class__" || callee(*maker) == "type"));
           });
}

/// The `T` of `self: T` or `cls: type[T]`.
Type own_kind_declared(const Subject& subject) {
    const Node* first = subject.function->node->child(Field::Args)->child(Field::Args);
    const Node* annotation = first == nullptr ? nullptr : first->child(Field::Annotation);
    if (annotation == nullptr ||
        first->arg() != (subject.function->has_decorator("classmethod") ? "cls" : "self"))
        return {};
    Type type = read_annotation(*subject.scope, *annotation);
    if (!type.is("type")) return type;
    return type.arguments.empty() ? Type{} : type.arguments.front();
}

bool only_raises(const Definition& function) {
    const auto body = function.node->children(Field::Body);
    return body.back()->is(Ast::Raise) && find_all(*function.node, Ast::Return).empty() &&
           !is_generator(*function.node) && mentions(*body.back(), "NotImplementedError").empty() &&
           !function.parent->is_class();
}

/// What the `return` statements give, going by the annotations around them. Some members may be unknown.
Type returned_type(const Subject& subject) {
    std::vector<Type> types;
    for (const Node* node : own_nodes(*subject.code->node)) {
        const Node* value = node->child(Field::Value);
        if (!node->is(Ast::Return) || is_name(value, "NotImplemented")) continue;
        types.push_back(value == nullptr ? value_of("None")
                                         : Inference::venturing(*subject.code_scope).of(*value));
    }
    if (!types.empty() && falls_through(subject.code->node->children(Field::Body)))
        types.push_back(value_of("None"));
    const auto is_same = [&](const Type& each) { return identity(each) == identity(types.front()); };
    return !types.empty() && std::ranges::all_of(types, is_same) ? types.front() : union_of(types);
}

}  // namespace

Type passed_by_callers(const Subject& subject, const Parameter& given) {
    if (subject.code == nullptr || given.variadic) return {};
    std::vector<Type> types;
    for (const Node* call : calls_to(*subject.code_scope, *subject.code)) {
        const Node* argument = argument_for(*call, given);
        if (argument == nullptr) continue;
        if (Type type = Inference::venturing(*subject.code_scope).of(*argument);
            std::ranges::all_of(members(type), has_name))
            types.push_back(std::move(type));
    }
    return simplified(union_of(types));
}

Suggestion suggest_parameter(const Usage& usage, const Subject& subject, const Parameter& parameter) {
    if (Type type = fixed_type(*subject.scope, *subject.function, &parameter); type.known())
        return {{std::move(type)}, Basis::DataModel};
    if (Type type = inherited_type(subject, &parameter); has_name(type))
        return {{std::move(type)}, Basis::Inherited};
    if (Type type = overloads_type(subject, &parameter); says_something(type))
        return {{or_none(type, parameter.fallback != nullptr && parameter.fallback->is_none())},
                Basis::Inherited};
    // Each keyword has a type of its own, and runs show few of them.
    if (parameter.node->field == Field::Kwarg) return {};
    const Clues clues = without_strays(clues_with_getter(usage, subject, parameter));
    const Demands demands = demands_on(subject, parameter.name);
    const bool optional =
        demands.expects_none || (parameter.fallback != nullptr && parameter.fallback->is_none());
    Suggestion found{.basis = basis_of(clues)};
    Type type = simplified(agreed_type(clues));
    if (says_something(type) && type.written.empty() &&
        !std::ranges::contains(clues, Clue::Source::Guard, &Clue::source))
        type = with_classes(type, classes_in(*subject.code_scope, demands.classes));
    if (!says_something(type) || !is_complete(type)) {
        const Suggestion guess = guessed(subject, parameter, demands);
        const Type known = without_none(type);
        if (has_name(guess.best()) &&
            (!known.known() || (is_complete(guess.best()) && fits(known, guess.best()) != Fit::No))) {
            if (!known.known()) found.basis = guess.basis;
            type = or_none(guess.best(), allows_none(type));
        }
    } else if (has_name(demands.stored_as) && fits(without_none(type), demands.stored_as) != Fit::No) {
        found.types.push_back(or_none(demands.stored_as, optional));
    } else if (demands.uses == 1 && demands.passed_as.is("|") && fits(type, demands.passed_as) == Fit::Yes) {
        found.types.push_back(or_none(demands.passed_as, optional));
    }
    type = says_something(type) ? or_none(type, optional) : type;
    const Type aliased = with_aliases(with_bases(type, *subject.scope, parameter.name, demands),
                                      *subject.scope, parameter.name);
    const bool is_varied = members(without_none(type)).size() > 1 && demands.classes.empty();
    found.types.insert_range(found.types.begin(),
                             names_for_anything(subject, parameter.name, is_varied, optional));
    if (is_unwieldy(aliased) || !says_something(type)) {
        const bool takes_anything = (type.is("|") && !demands.classes.empty()) ||
                                    (demands.passes_through && demands.uses > 0 && !demands.only_a_condition);
        std::erase_if(found.types, std::not_fn(says_something));
        if (takes_anything) found.types.push_back(known_class("object"));
        return found;
    }

    const Type wide =
        abstracted(aliased, demands.access, is_public(subject.scope->module(), *subject.function));
    if (const Type base = shared_base(subject, without_none(aliased), demands); base.known())
        found.types.push_back(or_none(base, allows_none(aliased)));
    found.types.append_range(std::array{wide, aliased});
    if (const Type usual = usual_type(clues); says_something(usual)) {
        found.types.push_back(or_none(usual, optional));
        found.types.push_back(or_none(abstracted(usual, Demands::Access::Reading, true), optional));
    }
    // The base that the classes share may lack what the function uses.
    if (without_none(type).definition != nullptr) found.types.push_back(or_none(each_seen(clues), optional));
    if (const Type called = passed_by_callers(subject, parameter); has_name(called)) {
        const bool is_left_out = disjoint(called, found.best());
        found.types.insert(is_left_out ? found.types.begin() : found.types.end(),
                           simplified(union_of({type, called})));
        // A run shows a TypedDict as a plain one.
        if (called.nature == Type::Nature::Record && without_none(type).is("dict"))
            found.types.insert(found.types.begin(), or_none(called, optional));
    }
    if (has_name(demands.passed_as)) found.types.push_back(or_none(demands.passed_as, optional));
    if (demands.passes_through && demands.uses > 0) found.types.push_back(known_class("object"));
    std::erase_if(found.types, [](const Type& each) { return is_unwieldy(each) || !says_something(each); });
    return found;
}

Suggestion suggest_result(const Usage& usage, const Subject& subject) {
    const Definition& function = *subject.function;
    if (is_setter(function) || function.has_decorator("deleter"))
        return {{known_class("None")}, Basis::DataModel};
    if (Type type = overloads_type(subject, nullptr); says_something(type))
        return {{std::move(type)}, Basis::Inherited};
    Clues clues = clues_with_setter(usage, subject, false);
    const bool returns_values = std::ranges::contains(clues, Clue::Source::Returned, &Clue::source);
    if (returns_values && falls_through(subject.code->node->children(Field::Body)))
        clues.push_back({Clue::Source::Returned, value_of("None")});
    Suggestion found{.basis = basis_of(clues)};
    const Type agreed = simplified(agreed_type(clues));
    // Arrays compare to arrays.
    if (Type type = fixed_type(*subject.scope, function, nullptr);
        type.known() && fits(agreed, type) != Fit::No)
        return {{std::move(type)}, Basis::DataModel};
    const Type inherited = inherited_type(subject, nullptr);
    if (subject.code == nullptr || (is_placeholder(*subject.code) && has_name(inherited)))
        return {{inherited}, Basis::Inherited};
    if (only_raises(*subject.code)) return {{Type{.name = "typing.NoReturn", .home = "typing"}}};
    if (returns_own_kind(*subject.code)) {
        if (Type declared = own_kind_declared(subject); has_name(declared)) return {{std::move(declared)}};
        Type self = subject.scope->class_type(*function.parent->node);
        self.is_self = true;
        return {{std::move(self)}};
    }
    const Type returned = is_generator(*subject.code->node) ? Type{} : simplified(returned_type(subject));
    const bool documented =
        std::ranges::contains(clues, Clue::Source::Docstring, &Clue::source) && is_complete(agreed);
    std::vector<Type> options{agreed};
    if (has_name(returned) && is_complete(returned) &&
        !std::ranges::contains(members(returned), "object", &Type::name)) {
        const bool holds = !documented && std::ranges::all_of(members(agreed), [&](const Type& each) {
            return fits(each, returned) != Fit::No;
        });
        options.insert(holds ? options.begin() : options.end(), returned);
    }
    std::vector<Type> known = members(union_of({agreed, returned}));
    std::erase_if(known, std::not_fn(has_name));
    // Beside values of unknown type, None is not the whole of it.
    if (has_name(agreed) && !union_of(known).is("None")) options.push_back(simplified(union_of(known)));
    if (const Type kept = kept_as(subject); has_name(kept) && agreed.known()) {
        // A run cannot show that a string is one of a few, which the declaration may say.
        const Type place = allows_none(agreed) ? kept : without_none(kept);
        const bool says_more =
            place.known() && fits(agreed, place) == Fit::Maybe && options.front().written.empty();
        options.insert(says_more ? options.begin() : options.end(), place);
    }
    if (is_placeholder(*subject.code) && !has_name(agreed) &&
        !subject.code->has_decorator("abstractmethod") && !function.parent->is_class() &&
        falls_through(subject.code->node->children(Field::Body)))
        options.push_back(known_class("None"));
    options.push_back(inherited);
    if (is_placeholder(*subject.code)) options.push_back(overrides_type(subject, nullptr));
    if (const Type own = narrower_alias(*subject.scope, function.node->name(), options.front()); own.known())
        options.insert(options.begin(), own);
    for (const Type& option : options) {
        if (!std::ranges::all_of(members(option), has_name)) continue;
        found.types.push_back(
            with_aliases(with_bases(option, *subject.scope, "", {}), *subject.scope, function.node->name()));
        found.types.push_back(option);
    }
    std::erase_if(found.types, is_unwieldy);
    return found;
}

}  // namespace docent::checks::evidence
