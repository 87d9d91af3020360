#include "checks/python/types/weighing.hpp"

#include <algorithm>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/simplify.hpp"

namespace docent::checks::evidence {
namespace {

using Source = Clue::Source;

/// Where more members would have to be added, the right type is more likely a generic or a protocol.
constexpr std::size_t kMaxAdditions = 2;

enum class Stance { Agrees, Doubts, Refutes };

std::vector<Type> misfits(const Type& type, const Type& declared) {
    std::vector<Type> found = members(type);
    std::erase_if(found, [&](const Type& member) { return fits(member, declared) != Fit::No; });
    return found;
}

/// Docstrings and examples use lists, tuples and arrays for one another.
bool is_array_like(const Type& type) {
    return (type.derives_from("collections.Iterable") && !type.is_scalar() &&
            !type.derives_from("collections.Mapping")) ||
           type.derives_from("numpy.ndarray") || last_part(type.name) == "Tensor";
}

/// Whether the two differ only in their kind of container.
bool is_loosely(const Type& type, const Type& declared) {
    return is_array_like(type) && std::ranges::any_of(members(declared), [&](const Type& option) {
               return is_array_like(option) && !option.is(type.name);
           });
}

Stance guard_stance(const Type& accepted, const Type& declared) {
    const std::vector<Type> offered = members(without_none(declared));
    const auto refused =
        std::ranges::count_if(offered, [&](const Type& type) { return fails_isinstance(type, accepted); });
    if (refused == std::ssize(offered)) return Stance::Refutes;
    const auto is_left_out = [&](const Type& type) { return !type.is("None") && disjoint(type, declared); };
    return refused > 0 || std::ranges::any_of(members(accepted), is_left_out) ? Stance::Doubts
                                                                              : Stance::Agrees;
}

/// The documented types that the annotation has no room for.
std::vector<Type> left_out(const Type& documented, const Type& declared) {
    if (!fully_known(documented)) return {};
    std::vector<Type> found = members(documented);
    std::erase_if(found, [&](Type type) {
        if (type.is("None") || is_loosely(type, declared)) return true;
        // Between two rich classes it is far more often the docstring that is out of date.
        if (type.name.contains('.') && !without_none(declared).is_scalar()) return true;
        // A docstring's `float` is a float, but its `int` may stand for the bool or the enum.
        type.exact = type.is("float");
        return fits(type, declared) != Fit::No || (!type.is_scalar() && !disjoint(type, declared));
    });
    return found;
}

/// Whether a value that does not fit is likely to work all the same: a list for an array, 0 for False.
bool is_near(const Type& value, const Type& declared) {
    return std::ranges::any_of(members(declared), [&](const Type& option) {
        if (value.is("int") && option.is("bool")) return one_of(value.literal, {"", "0", "1"});
        if (!is_array_like(value) || option.is_scalar()) return false;
        if (!option.is(value.name)) return is_array_like(option) || option.nature == Type::Nature::Abstract;
        return !value.arguments.empty() && !option.arguments.empty() &&
               is_near(members(value.arguments.front()).front(), option.arguments.front());
    });
}

Stance passed_stance(const Type& passed, const Type& declared) {
    const std::vector<Type> wrong = misfits(passed, declared);
    const bool all_near =
        std::ranges::all_of(wrong, [&](const Type& type) { return is_near(type, declared); });
    if (all_near && std::ranges::all_of(wrong, &Type::is_scalar)) return Stance::Agrees;
    return all_near || passed.is("None") || wrong.size() < members(passed).size() ? Stance::Doubts
                                                                                  : Stance::Refutes;
}

Stance tested_stance(const Clue& clue, const Type& declared) {
    bool any_fits = false;
    bool any_wrong = false;
    bool credible = false;
    bool solid = false;
    bool forgotten = false;  // A union is meant to list all that works, so one test is enough to doubt it.
    for (const Sighting& each : clue.sightings) {
        // A stray element in a container that others fill rightly is a test's shortcut.
        const auto is_right_twin = [&](const Sighting& other) {
            return other.type.is(each.type.name) && !other.type.arguments.empty() &&
                   fits(other.type, declared) != Fit::No;
        };
        if (fits(each.type, declared) != Fit::No ||
            (clue.source == Source::Tested && std::ranges::any_of(clue.sightings, is_right_twin))) {
            any_fits |= !each.type.is("None");
        } else if (clue.source == Source::Seen || !is_near(each.type, declared) ||
                   (!each.type.is_scalar() && each.credible && clue.sightings.size() == 1)) {
            any_wrong |= !each.patched || !each.type.is("None");
            credible |= each.credible;
            // Tests pass None for what they do not need, and hand in functions that return anything.
            solid |= each.credible && (clue.source == Source::Seen ? !each.lone : !each.type.is("None"));
            forgotten |= each.lone && !each.patched && each.type.is_scalar() && !each.type.is("None") &&
                         members(without_none(declared)).size() > 1;
        }
    }
    if (!any_wrong || (any_fits && !credible && !forgotten)) return Stance::Agrees;
    // What the project's code returned is a fact. What it was passed may only happen to work.
    const bool refutes = clue.source == Source::Seen ? solid || (credible && !any_fits) : solid && !any_fits;
    return refutes ? Stance::Refutes : Stance::Doubts;
}

/// Whether a property cannot give back what it takes. Only an int may come back as a wider number.
bool halves_clash(const Type& taken, const Type& given) {
    const auto is_number = [](const Type& type) { return one_of(type.name, {"bool", "int", "float"}); };
    if (taken.is_scalar() && given.nature == Type::Nature::Open) return true;
    if (!is_number(taken) || !is_number(given)) return disjoint(taken, given);
    return !taken.is(given.name) && !(taken.is("int") && given.is("float"));
}

Stance stance(const Clue& clue, const Type& declared) {
    const auto refutes_if = [](bool wrong) { return wrong ? Stance::Refutes : Stance::Agrees; };
    switch (clue.source) {
        case Source::DataModel:
            if (allows_none(clue.type) && is_part_of(declared, clue.type)) return Stance::Doubts;
            return refutes_if(disjoint(clue.type, declared) &&
                              (declared.is_scalar() || !clue.type.is("bool")));
        case Source::Guard:
            return guard_stance(clue.type, declared);
        case Source::SetterGuard:
            return refutes_if(declared.is("None") || guard_stance(clue.type, declared) == Stance::Refutes);
        case Source::Getter:
            return refutes_if(halves_clash(declared, clue.type));
        case Source::Setter:
            return refutes_if(halves_clash(clue.type, declared));
        case Source::Docstring:
        case Source::Handled:
            return left_out(clue.type, declared).empty() ? Stance::Agrees : Stance::Doubts;
        case Source::Something:
            return refutes_if(declared.is("None"));
        case Source::Passed:
            return passed_stance(clue.type, declared);
        case Source::Tested:
        case Source::Seen:
            return tested_stance(clue, declared);
        default:
            return refutes_if(fits(clue.type, declared) == Fit::No);
    }
}

bool is_hearsay(const Clue& clue) {
    return clue.describes() && clue.source > Source::Guard;
}

/// Drops what is said of the type elsewhere, if the function's own code or examples show it to be wrong.
void drop_disproved(Clues& clues) {
    const Clues all = clues;
    std::erase_if(clues, [&](const Clue& said) {
        return is_hearsay(said) && std::ranges::any_of(all, [&](const Clue& shown) {
                   if (is_hearsay(shown) || shown.source == Source::Handled) return false;
                   if (shown.source == Source::Nothing) return true;
                   const Type value = without_none(shown.type);
                   return misfits(value, said.type).size() == members(value).size();
               });
    });
}

/// Gives a bare container the arguments that another clue has for it.
Type with_arguments(const Type& type, const std::vector<Type>& others) {
    std::vector<Type> options = members(type);
    bool changed = false;
    for (Type& option : options) {
        for (const Type& other : others) {
            if (!option.known() || !other.is(option.name) || other.arguments.empty()) continue;
            if (!option.arguments.empty() && std::ranges::all_of(option.arguments, fully_known)) continue;
            if (!option.arguments.empty() && !option.exact) continue;
            option.arguments = other.arguments;
            option.written.clear();
            changed = true;
        }
    }
    return changed ? union_of(options) : type;
}

/// The values that occur. Where examples or tests ran, they stand in for the expressions of unknown type.
std::vector<Type> values_in(const Clues& clues) {
    const bool ran = std::ranges::any_of(clues, [](const Clue& clue) {
        return one_of(clue.source, {Source::Received, Source::Tested, Source::Seen});
    });
    std::vector<Type> values;
    for (const Clue& clue : clues) {
        if (clue.describes() || clue.source == Source::Something) continue;
        values.append_range(members(clue.type));
    }
    if (ran) std::erase_if(values, [](const Type& type) { return !type.known(); });
    return values;
}

/// The least that holds `start`, if that is given, and all the values.
Type covering(std::optional<Type> start, const std::vector<Type>& values) {
    if (start) start = with_arguments(*start, values);
    std::vector<Type> options;
    if (start) options.push_back(*start);
    for (const Type& value : values) {
        if (start && fits(value, *start) != Fit::No) continue;
        Type option = with_arguments(value, values);
        const bool extends_literal = start && std::ranges::any_of(members(*start), [&](const Type& member) {
                                         return member.is(value.name) && !member.literal.empty();
                                     });
        if (extends_literal) option.exact = false;
        options.push_back(std::move(option));
    }
    return options.size() == 1 ? generalised(options.front()) : generalised(union_of(options));
}

const Clue* best_description(const Clues& clues) {
    const Clue* best = nullptr;
    for (const Clue& clue : clues) {
        const bool complete = fully_known(clue.type) || !clue.type.written.empty();
        if (clue.describes() && complete && (best == nullptr || clue.source < best->source)) best = &clue;
    }
    return best;
}

/// A description, with the arguments that the other clues supply.
Type described_type(const Clue& description, const Clues& clues) {
    std::vector<Type> others;
    for (const Clue& clue : clues) {
        if (clue.describes()) others.append_range(members(clue.type));
    }
    return with_arguments(description.type, others);
}

/// Keeps the declared arguments of a container where the values do not tell them.
Type with_gaps_filled(Type type, const Type& declared) {
    if (type.is("|") || !type.is(declared.name) || type.arguments.size() != declared.arguments.size())
        return type;
    for (std::size_t i = 0; i < type.arguments.size(); ++i) {
        if (!type.arguments[i].known()) type.arguments[i] = declared.arguments[i];
    }
    return type;
}

Type better_type(const Type& declared, const Clues& clues, const Clues& against) {
    const std::vector<Type> values = values_in(clues);
    if (std::ranges::any_of(against, &Clue::describes)) {
        const Clue* description = best_description(against);
        if (description == nullptr) return {};
        if (description->source == Source::Docstring &&
            misfits(without_none(description->type), declared).size() <
                members(without_none(description->type)).size()) {
            return covering(covering(declared, left_out(description->type, declared)), values);
        }
        Type type = with_arguments(described_type(*description, clues), members(declared));
        if (allows_none(declared) && !declared.is("None") && !allows_none(type))
            type = union_of({type, known_class("None")});
        return covering(type, values);
    }
    if (against.front().source == Source::Yielded && is_array_like(declared) &&
        declared.arguments.size() == 1) {
        const Type& element = declared.arguments.front();
        if (fits(against.front().type.arguments.front(), element) != Fit::No)
            return value_of("generator", {element});
    }
    // The examples get away with a list for an array, say, which is no reason to declare one.
    if (against.front().source == Source::Passed &&
        is_near(misfits(against.front().type, declared).front(), declared))
        return {};
    const bool lacks_only_none = std::ranges::all_of(against, [](const Clue& clue) {
        return one_of(clue.source, {Source::Default, Source::Passed, Source::Tested}) && clue.type.is("None");
    });
    const bool partly_right = std::ranges::any_of(values, [&](const Type& value) {
        return value.known() ? !value.is("None") && fits(value, declared) == Fit::Yes : !declared.is("None");
    });
    const bool is_one_of_several = std::ranges::contains(against, Source::Handled, &Clue::source);
    const auto is_none = [](const Type& value) { return value.is("None"); };
    if (!std::ranges::all_of(values, is_none) && !declared.is("None") &&
        std::ranges::all_of(misfits(union_of(values), declared), is_none) &&
        std::ranges::any_of(values, is_none))
        return union_of({declared, known_class("None")});
    const bool is_literal = !members(declared).front().literal.empty();
    if (lacks_only_none || partly_right || is_one_of_several || is_literal) return covering(declared, values);
    const Type type = with_gaps_filled(covering(std::nullopt, values), declared);
    return allows_none(declared) && !declared.is("None") ? union_of({type, known_class("None")}) : type;
}

}  // namespace

std::optional<Contradiction> weigh(const Type& declared, Clues clues) {
    drop_disproved(clues);
    Contradiction found{.declared = declared};
    for (const Clue& clue : clues) {
        const Stance taken = stance(clue, declared);
        if (taken != Stance::Agrees) found.against.push_back(clue);
        found.certain |= taken == Stance::Refutes;
    }
    if (found.against.empty()) return std::nullopt;
    // Two witnesses that each leave a doubt settle it together.
    found.certain |= found.against.size() > 1 && disjoint(found.against.front().type, declared);
    found.better = simplified(better_type(declared, clues, found.against));
    if (members(found.better).size() > members(declared).size() + kMaxAdditions) found.better = {};
    return found;
}

Type agreed_type(Clues clues) {
    drop_disproved(clues);
    std::vector<Type> values = values_in(clues);
    if (std::ranges::contains(clues, Source::Default, &Clue::source))
        std::erase_if(values, [](const Type& type) { return !type.known(); });
    if (const Clue* description = best_description(clues)) {
        return covering(described_type(*description, clues), values);
    }
    const bool only_default_none = values.size() == 1 && values.front().is("None") &&
                                   std::ranges::contains(clues, Source::Default, &Clue::source);
    const bool is_partial = std::ranges::contains(clues, Source::Handled, &Clue::source) &&
                            !std::ranges::contains(clues, Source::Tested, &Clue::source);
    return only_default_none || is_partial ? Type{} : covering(std::nullopt, values);
}

}  // namespace docent::checks::evidence
