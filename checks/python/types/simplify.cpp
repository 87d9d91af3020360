#include "checks/python/types/simplify.hpp"

#include <algorithm>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/known_classes.hpp"

namespace docent::checks::evidence {
namespace {

/// Contents of more kinds than this are whatever the caller likes.
constexpr std::size_t kMaxKindsOfContent = 3;

Type contents(std::vector<Type> types) {
    std::erase_if(types, std::not_fn(&Type::nameable));
    const Type type = simplified(union_of(types));
    return members(without_none(type)).size() > kMaxKindsOfContent ? Type{} : type;
}

bool has_any_length(const Type& tuple) {
    return tuple.arguments.size() < 2 || tuple.arguments.back().is("...");
}

Type merged(const std::vector<Type>& same) {
    Type type = same.front();
    if (same.size() == 1 && !type.written.empty()) return type;
    type.written.clear();
    const auto differs = [&](const Type& other) {
        return has_any_length(other) || other.arguments.size() != type.arguments.size();
    };
    const bool spread = type.is("tuple") && std::ranges::any_of(same, differs);
    std::vector<std::vector<Type>> columns;
    for (const Type& each : same) {
        for (const auto& [index, argument] : std::views::enumerate(each.arguments)) {
            const auto column = spread ? 0 : static_cast<std::size_t>(index);
            if (argument.is("...")) continue;
            columns.resize(std::max(columns.size(), column + 1));
            columns[column].append_range(members(argument));
        }
    }
    type.arguments.assign_range(columns | std::views::transform(contents));
    if (spread && !columns.empty()) type.arguments.push_back({.name = "..."});
    return type;
}

/// Replaces classes by the nearest base that another member shares.
void lift_to_common_bases(std::vector<Type>& types) {
    for (Type& type : types) {
        for (const Type& base : classes_above(type)) {
            const auto is_relative = [&](const Type& other) {
                return !other.is(type.name) && other.derives_from(base.name);
            };
            if (last_part(base.name).contains("Mixin") || std::ranges::none_of(types, is_relative)) continue;
            std::erase_if(types, [&](const Type& other) { return other.derives_from(base.name); });
            types.insert(types.begin(), base);
            lift_to_common_bases(types);
            return;
        }
    }
}

}  // namespace

Type simplified(const Type& type) {
    std::vector<Type> all = members(type);
    if (all.size() > 1 && !type.written.empty()) return type;
    lift_to_common_bases(all);
    std::vector<Type> kept;
    for (const Type& member : all) {
        if (member.is("bool") && std::ranges::contains(all, "int", &Type::name) && member.written.empty())
            continue;
        if (!member.known() || member.is_scalar()) {
            kept.push_back(member);
        } else if (!std::ranges::contains(kept, member.name, &Type::name)) {
            const auto is_same = [&](const Type& other) { return other.is(member.name); };
            kept.push_back(merged({std::from_range, all | std::views::filter(is_same)}));
        }
    }
    return generalised(union_of(kept));
}

std::vector<Type> classes_above(const Type& type) {
    if (type.definition == nullptr) return {};
    std::vector<Type> classes{type};
    for (const auto& [scope, node] : type.owner->lineage(*type.definition).classes)
        classes.push_back(scope->class_type(*node));
    return classes;
}

bool is_complete(const Type& type) {
    if (!type.written.empty()) return true;
    const bool bare =
        type.arguments.empty() &&
        (is_container(type) || one_of(type.name, {"generator", "collections.Callable", "type"}));
    return type.known() && !bare && std::ranges::all_of(type.arguments, is_complete);
}

}  // namespace docent::checks::evidence
