#include "checks/python/types/verdicts.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/data_model.hpp"
#include "checks/python/types/guards.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/mending.hpp"
#include "checks/python/types/namesakes.hpp"
#include "checks/python/types/relatives.hpp"
#include "checks/python/types/sightings.hpp"
#include "checks/python/types/simplify.hpp"
#include "checks/python/types/suggestion.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// A dependency's name may be an alias or a Protocol, unless a test got a result of that very class.
Type as_a_run_showed(Type declared, const Clues& clues) {
    const auto seen = std::ranges::find(clues, Clue::Source::Seen, &Clue::source);
    if (declared.known() || declared.written.empty() || seen == clues.end()) return declared;
    for (const Sighting& each : seen->sightings) {
        if (each.type.home.empty() || last_part(each.type.name) != last_part(declared.written)) continue;
        declared.name = each.type.name;
        declared.ancestors = each.type.ancestors;
    }
    return declared;
}

std::optional<Contradiction> weigh_annotation(const Scope& scope, const Node& annotation, Clues clues,
                                              const Type& fixed) {
    if (fixed.known() && !fixed.is("object")) clues.insert(clues.begin(), {Clue::Source::DataModel, fixed});
    // Reading the annotation may open other files, so it waits until there is something to weigh.
    const auto tells = [](const Clue& clue) {
        return clue.type.known() || clue.source == Clue::Source::Something;
    };
    if (std::ranges::none_of(clues, tells) || is_excused(scope.module(), annotation.span.lines()))
        return std::nullopt;
    const Type declared = as_a_run_showed(read_annotation(scope, annotation), clues);
    if (!declared.known()) return std::nullopt;
    // A docstring that several classes share names the results of them all.
    std::erase_if(clues, [&](const Clue& clue) {
        return annotation.field == Field::Returns && clue.source == Clue::Source::Docstring &&
               clue.type.is("|") && !disjoint(clue.type, declared);
    });
    return weigh(declared, std::move(clues));
}

bool passes_value_on(const Subject& setter) {
    return parameters(*setter.function).size() == 1 &&
           (setter.code == nullptr || !converts_its_value(*setter.code));
}

/// The aliases in a union that only gains members stay as they were written.
Type widened_as_written(const Type& declared, const Type& wider) {
    const bool plain_union =
        declared.is("|") && !declared.written.empty() && !declared.written.ends_with(']');
    if (!plain_union || allows_none(declared) || fits(declared, wider) != Fit::Yes) return wider;
    std::vector<Type> all = members(wider);
    std::erase_if(all, [&](const Type& member) { return fits(member, declared) != Fit::No; });
    all.insert(all.begin(), declared);
    return {.name = "|", .arguments = std::move(all)};
}

/// Keeps what is right in the annotation. Where nothing is, what would be written afresh comes first.
std::optional<Contradiction> settled(std::optional<Contradiction> found, const Type& declared,
                                     bool is_parameter, const std::function<Suggestion()>& afresh) {
    if (!found) return found;
    const Type weighed = found->better;
    const auto survives = [&](const Type& member) {
        return !member.is("None") && fits(member, weighed) == Fit::Yes;
    };
    const bool widened = weighed.known() && (std::ranges::any_of(members(declared), survives) ||
                                             (allows_none(weighed) && !without_none(weighed).known()));
    // Nothing shows all that callers may pass, so a union most likely lacks a member.
    const bool is_short = is_parameter && members(without_none(declared)).size() > 1 && weighed.known() &&
                          std::ranges::count(declared.written, '|') + 1 == std::ssize(members(declared));
    const bool keeps_element =
        weighed.is("generator") && !weighed.arguments.empty() && !weighed.arguments.front().written.empty();
    const Suggestion fresh = afresh();
    const bool only_suspected =
        found->against.size() == 1 && found->against.front().source == Clue::Source::Something;
    if (only_suspected && fresh.best().is("None")) return std::nullopt;
    std::vector<Type> options;
    if (widened || keeps_element) options.push_back(widened_as_written(declared, weighed));
    if (is_short && !widened) options.push_back(union_of({without_none(weighed), declared}));
    options.push_back(mended(declared, weighed));
    if (is_complete(fresh.best())) options.push_back(fresh.best());
    options.push_back(weighed);
    // What the code seems to give may rest on another wrong annotation, which a run does not.
    for (const Clue& clue : found->against) {
        if (one_of(clue.source, {Clue::Source::Seen, Clue::Source::Received})) options.push_back(clue.type);
    }
    options.append_range(fresh.types);
    options = distinct_from(declared, std::move(options));
    found->better = options.empty() ? Type{} : options.front();
    found->others.assign_range(options | std::views::drop(1));
    return found;
}

/// A method with no code of its own must have room for what its overrides gave. It may be they that are
/// wrong.
Clues shown_by_overrides(const Usage& usage, const Subject& subject) {
    std::vector<Sighting> seen;
    for (const Subject& other : overrides_of(subject)) {
        for (const Clue& clue : result_clues(usage, other, true)) seen.append_range(clue.sightings);
    }
    if (seen.empty()) return {};
    for (Sighting& each : seen) each.credible = false;
    return {{Clue::Source::Seen, type_seen(seen), seen}};
}

/// Signs that a parameter takes more than it declares. They are too faint to be weighed beside other clues.
std::optional<Contradiction> hint_of_more(const Subject& subject, const Parameter& parameter,
                                          const Type& declared) {
    const Type none = known_class("None");
    if (subject.code != nullptr && fits(none, declared) == Fit::No &&
        has_branch_for_none(*subject.code, parameter.name))
        return Contradiction{.against = {{Clue::Source::Handled, none}},
                             .better = {.name = "|", .arguments = {declared, none}},
                             .declared = declared};
    const Type usual = wider_namesake(subject, parameter, declared);
    if (!usual.known()) return std::nullopt;
    return Contradiction{
        .against = {{Clue::Source::Namesakes, usual}}, .better = usual, .declared = declared};
}

}  // namespace

Clues clues_with_getter(const Usage& usage, const Subject& subject, const Parameter& parameter) {
    Clues clues = parameter_clues(usage, subject, parameter.name);
    const Definition* getter = getter_of(subject.scope->module(), *subject.function);
    if (getter == nullptr || !passes_value_on(subject)) return clues;
    const Clues shown = result_clues(usage, subject_of(*subject.scope, *getter), true);
    const Node* returns = getter->node->child(Field::Returns);
    const Type declared = returns == nullptr ? Type{} : read_annotation(*subject.scope, *returns);
    Type type = declared;
    if (returns == nullptr) {
        type = agreed_type(shown);
    } else if (const auto contradiction = weigh(declared, shown)) {
        type = contradiction->better;
    } else if (declared.is("int") && agreed_type(shown).is("bool")) {
        type = known_class("bool");
    }
    if (!type.is("None") && type.nameable()) clues.push_back({Clue::Source::Getter, type});
    return clues;
}

Clues clues_with_setter(const Usage& usage, const Subject& subject, bool setter_is_settled) {
    const bool trust_parameters =
        std::ranges::none_of(parameters(*subject.function), [&](const Parameter& given) {
            return given.annotation != nullptr && weigh_parameter(usage, subject, given).has_value();
        });
    Clues clues = result_clues(usage, subject, trust_parameters);
    const Definition* setter = setter_of(subject.scope->module(), *subject.function);
    if (setter == nullptr) return clues;
    const Subject other = subject_of(*subject.scope, *setter);
    if (!passes_value_on(other)) return clues;
    const Parameter value = parameters(*setter).front();
    if (value.annotation != nullptr && (setter_is_settled || !weigh_parameter(usage, other, value))) {
        clues.push_back({Clue::Source::Setter, read_annotation(*subject.scope, *value.annotation)});
    }
    return clues;
}

std::optional<Contradiction> weigh_parameter(const Usage& usage, const Subject& subject,
                                             const Parameter& parameter) {
    const Node& annotation = *parameter.annotation;
    const Type declared = read_annotation(*subject.scope, annotation);
    // Each overload takes only part of what Python may pass.
    const Type fixed = subject.function->has_decorator("overload")
                           ? Type{}
                           : fixed_type(*subject.scope, *subject.function, &parameter);
    auto found = settled(
        weigh_annotation(*subject.scope, annotation, clues_with_getter(usage, subject, parameter), fixed),
        declared, true, [&] { return suggest_parameter(usage, subject, parameter); });
    if (found || is_excused(subject.scope->module(), annotation.span.lines())) return found;
    return hint_of_more(subject, parameter, declared);
}

std::optional<Contradiction> weigh_result(const Usage& usage, const Subject& subject,
                                          bool setter_is_settled) {
    const Node& annotation = *subject.function->node->child(Field::Returns);
    Clues clues = clues_with_setter(usage, subject, setter_is_settled);
    if (clues.empty() && subject.code != nullptr && is_placeholder(*subject.code))
        clues = shown_by_overrides(usage, subject);
    return settled(weigh_annotation(*subject.scope, annotation, std::move(clues),
                                    fixed_type(*subject.scope, *subject.function, nullptr)),
                   read_annotation(*subject.scope, annotation), false,
                   [&] { return suggest_result(usage, subject); });
}

}  // namespace docent::checks::evidence
