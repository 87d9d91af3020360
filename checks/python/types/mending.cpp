#include "checks/python/types/mending.hpp"

#include <algorithm>
#include <set>

#include "checks/python/types/simplify.hpp"

namespace docent::checks::evidence {
namespace {

/// What a value has in the place of that argument of the declared container.
std::vector<Type> contents_at(const Type& value, const Type& declared, std::size_t index) {
    const bool by_place = declared.is_fixed_tuple() || declared.derives_from("collections.Mapping");
    if (value.is_fixed_tuple() && !by_place) return value.arguments;
    if (by_place && (value.arguments.size() != declared.arguments.size() ||
                     value.is_fixed_tuple() != declared.is_fixed_tuple()))
        return {};
    return index < value.arguments.size() && (by_place || index == 0) ? std::vector{value.arguments[index]}
                                                                      : std::vector<Type>();
}

}  // namespace

Type mended(const Type& declared, const Type& values) {
    const std::vector<Type> all = members(values);
    const auto is_such = [&](const Type& value) { return value.derives_from(declared.name); };
    if (!declared.derives_from("collections.Iterable") || !std::ranges::all_of(all, is_such)) return {};
    Type type = declared;
    type.written.clear();
    bool changed = false;
    for (auto&& [index, argument] : std::views::enumerate(type.arguments)) {
        if (argument.is("...")) continue;
        std::vector<Type> contents;
        for (const Type& value : all) contents.append_range(contents_at(value, declared, index));
        std::erase_if(contents, std::not_fn(&Type::known));
        const Type held = simplified(union_of(contents));
        if (fits(held, argument) != Fit::No) continue;
        const Type inner = mended(argument, held);
        argument = inner.known() ? inner : held;
        changed = true;
    }
    return changed ? type : Type{};
}

std::vector<Type> distinct_from(const Type& declared, std::vector<Type> options) {
    std::set<std::string> seen{identity(declared)};
    std::erase_if(options,
                  [&](const Type& each) { return !each.nameable() || !seen.insert(identity(each)).second; });
    return options;
}

}  // namespace docent::checks::evidence
