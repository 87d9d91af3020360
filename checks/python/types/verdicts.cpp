#include "checks/python/types/verdicts.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

std::optional<Contradiction> weigh_annotation(const Scope& scope, const Node& annotation, Clues clues) {
    // Reading the annotation may open other files, so it waits until there is something to weigh.
    const auto tells = [](const Clue& clue) {
        return clue.type.known() || clue.source == Clue::Source::Something;
    };
    if (std::ranges::none_of(clues, tells) || is_excused(scope.module(), annotation.span.lines()))
        return std::nullopt;
    const Type declared = read_annotation(scope, annotation);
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

/// With the getter's annotation, if this is a setter and the getter's own clues allow that annotation.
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
    if (!type.is("None") && (type.known() || !type.written.empty()))
        clues.push_back({Clue::Source::Getter, type});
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

}  // namespace

std::optional<Contradiction> weigh_parameter(const Usage& usage, const Subject& subject,
                                             const Parameter& parameter) {
    return weigh_annotation(*subject.scope, *parameter.annotation,
                            clues_with_getter(usage, subject, parameter));
}

std::optional<Contradiction> weigh_result(const Usage& usage, const Subject& subject,
                                          bool setter_is_settled) {
    return weigh_annotation(*subject.scope, *subject.function->node->child(Field::Returns),
                            clues_with_setter(usage, subject, setter_is_settled));
}

Type likely_parameter_type(const Usage& usage, const Subject& subject, const Parameter& parameter) {
    // Each keyword has a type of its own, and examples show few of them.
    if (parameter.node->field == Field::Kwarg) return {};
    return agreed_type(clues_with_getter(usage, subject, parameter));
}

Type likely_result_type(const Usage& usage, const Subject& subject) {
    if (subject.function->node->name() == "__init__" || is_setter(*subject.function))
        return known_class("None");
    Clues clues = clues_with_setter(usage, subject, false);
    const bool returns_values = std::ranges::contains(clues, Clue::Source::Returned, &Clue::source);
    if (returns_values && falls_through(subject.code->node->children(Field::Body))) {
        clues.push_back({Clue::Source::Returned, value_of("None")});
    }
    return agreed_type(std::move(clues));
}

}  // namespace docent::checks::evidence
