#include "checks/python/types/type.hpp"

#include <algorithm>
#include <set>

#include <absl/strings/str_join.h>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

bool is_promoted(const Type& value, const Type& declared) {
    return (declared.is("float") && value.derives_from("int")) ||
           (declared.is("complex") && (value.derives_from("int") || value.derives_from("float"))) ||
           (declared.is("bytes") && value.is("bytearray"));
}

bool is_mapping(const Type& type) {
    return type.derives_from("collections.Mapping");
}

Fit tuple_fits(const Type& value, const Type& declared) {
    // `tuple[int]` for many is a slip in the arity, which has a rule of its own.
    if (value.arguments.back().is("...") || declared.arguments.size() == 1) return Fit::Maybe;
    if (value.arguments.size() != declared.arguments.size()) return Fit::No;
    Fit worst = Fit::Yes;
    for (std::size_t i = 0; i < value.arguments.size(); ++i) {
        worst = std::min(worst, fits(value.arguments[i], declared.arguments[i]));
    }
    return worst;
}

Fit arguments_fit(const Type& value, const Type& declared) {
    if (declared.arguments.empty()) return Fit::Yes;
    if (value.arguments.empty() || !declared.derives_from("collections.Iterable")) return Fit::Maybe;
    if (declared.is_fixed_tuple()) return tuple_fits(value, declared);
    if (is_mapping(declared)) {
        if (value.arguments.size() != 2 || declared.arguments.size() != 2) return Fit::Maybe;
        return std::min(fits(value.arguments[0], declared.arguments[0]),
                        fits(value.arguments[1], declared.arguments[1]));
    }
    return fits(value.is_fixed_tuple() ? union_of(value.arguments) : value.arguments[0],
                declared.arguments[0]);
}

/// A dependency's class may be a `str` or an `int`, as Markup and StrEnum are. A run would have shown that.
bool may_extend(const Type& open, const Type& scalar) {
    // No class has the memory layouts of two of these.
    const auto is_layout = [](const std::string& name) {
        return one_of(name, {"int", "float", "str", "bytes", "list", "tuple", "dict", "set"});
    };
    return !scalar.is("bool") && open.home.empty() && !known_class(open.name).known() &&
           std::ranges::none_of(open.ancestors, is_layout);
}

Fit unrelated_fit(const Type& value, const Type& declared) {
    using enum Type::Nature;
    if (value.is("None") || declared.is("None")) return Fit::No;
    if (declared.derives_from(value.name) && (!value.exact || declared.nature == Record)) return Fit::Maybe;
    // Arithmetic that is declared for numbers works on arrays too.
    if (value.is("float") && !value.exact && declared.is("numpy.ndarray")) return Fit::Maybe;
    if (value.nature == Record && declared.nature == Record) return Fit::Maybe;
    if (value.is("type") || declared.is("type"))
        return value.is_scalar() || declared.is_scalar() ? Fit::No : Fit::Maybe;
    if (value.nature == Open)
        return declared.is_scalar() && !may_extend(value, declared) ? Fit::No : Fit::Maybe;
    if (declared.nature == Open) return value.is_scalar() ? Fit::No : Fit::Maybe;
    if (declared.nature == Abstract) return value.name.contains('.') ? Fit::Maybe : Fit::No;
    if (value.nature == Abstract) return declared.name.contains('.') ? Fit::Maybe : Fit::No;
    return Fit::No;
}

Fit member_fits(const Type& value, const Type& declared) {
    if (declared.is("object")) return Fit::Yes;
    if (!value.known() || !declared.known() || value.is("object")) return Fit::Maybe;
    if (!declared.literal.empty() && value.is(declared.name)) {
        if (value.literal.empty()) return Fit::Maybe;
        return value.literal == declared.literal ? Fit::Yes : Fit::No;
    }
    if (value.derives_from(declared.name)) return arguments_fit(value, declared);
    return is_promoted(value, declared) ? Fit::Yes : unrelated_fit(value, declared);
}

}  // namespace

bool Type::derives_from(std::string_view other) const {
    return is(other) || std::ranges::contains(ancestors, other);
}

bool Type::is_scalar() const {
    return one_of(name, {"None", "bool", "int", "float", "complex", "str", "bytes"});
}

Type union_of(const std::vector<Type>& types) {
    Type all{.name = "|"};
    std::set<std::string> seen;
    for (const Type& type : types) {
        for (Type& member : members(type)) {
            if (seen.insert(identity(member)).second) all.arguments.push_back(std::move(member));
        }
    }
    if (all.arguments.empty()) return {};
    return all.arguments.size() == 1 ? all.arguments.front() : all;
}

std::vector<Type> members(const Type& type) {
    return type.is("|") ? type.arguments : std::vector{type};
}

bool fully_known(const Type& type) {
    return std::ranges::all_of(members(type), &Type::known);
}

bool allows_none(const Type& type) {
    return std::ranges::contains(members(type), "None", &Type::name);
}

Type without_none(const Type& type) {
    if (!allows_none(type)) return type;
    std::vector<Type> rest = members(type);
    std::erase_if(rest, [](const Type& member) { return member.is("None"); });
    return union_of(rest);
}

Type generalised(const Type& type) {
    if (!type.written.empty()) return type;
    std::vector<Type> all = members(type);
    for (Type& member : all) {
        if (member.exact) member.literal.clear();
        for (Type& argument : member.arguments) argument = generalised(argument);
    }
    std::vector<Type> kept;
    for (const Type& member : all) {
        const auto covers = [&](const Type& other) {
            if (other.is(member.name)) {
                return !other.arguments.empty() &&
                       (member.arguments.empty() ||
                        (fits(member, other) == Fit::Yes && fits(other, member) == Fit::No));
            }
            return other.literal.empty() && !member.is("bool") && fits(member, other) == Fit::Yes;
        };
        if (std::ranges::none_of(all, covers)) kept.push_back(member);
    }
    std::ranges::stable_partition(kept, [](const Type& member) { return !member.is("None"); });
    return union_of(kept);
}

std::string identity(const Type& type) {
    std::vector<std::string> arguments;
    arguments.reserve(type.arguments.size());
    for (const Type& argument : type.arguments) arguments.push_back(identity(argument));
    if (type.is("|")) std::ranges::sort(arguments);
    return (type.known() ? type.name : type.written) + type.literal + "[" + absl::StrJoin(arguments, ",") +
           "]";
}

Fit fits(const Type& value, const Type& declared) {
    const std::vector<Type> allowed = members(declared);
    Fit worst = Fit::Yes;
    for (const Type& member : members(value)) {
        Fit best = Fit::No;
        for (const Type& option : allowed) best = std::max(best, member_fits(member, option));
        worst = std::min(worst, best);
    }
    return worst;
}

bool is_part_of(const Type& part, const Type& whole) {
    return whole.is("|") && fits(part, whole) == Fit::Yes && fits(whole, part) == Fit::No;
}

bool disjoint(const Type& left, const Type& right) {
    const auto outside = [](const Type& some, const Type& other) {
        return std::ranges::all_of(members(some),
                                   [&](const Type& one) { return fits(one, other) == Fit::No; });
    };
    return outside(left, right) && outside(right, left);
}

bool fails_isinstance(const Type& type, const Type& classes) {
    Type value = type;
    value.exact = type.is_scalar();
    return std::ranges::all_of(members(classes), [&](const Type& option) {
        return is_promoted(value, option) || member_fits(value, option) == Fit::No;
    });
}

}  // namespace docent::checks::evidence
