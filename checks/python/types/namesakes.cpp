#include "checks/python/types/namesakes.hpp"

#include <algorithm>
#include <map>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/demands.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

/// Fewer make no custom.
constexpr int kEnoughNamesakes = 3;

bool has_public_name(const Definition& function) {
    return !function.inner &&
           (!function.node->name().starts_with('_') || function.node->name().ends_with("__"));
}

std::vector<Type> namesakes(const Subject& subject, const Parameter& given, bool only_public) {
    std::vector<Type> types;
    for (const Definition& other : subject.scope->module().definitions()) {
        const auto twin = &other == subject.function ? std::nullopt : parameter(other, given.name);
        if (!twin || twin->annotation == nullptr || twin->variadic != given.variadic) continue;
        if (only_public && (!has_public_name(other) || other.has_decorator("overload"))) continue;
        const Type type = read_annotation(*subject.scope, *twin->annotation);
        if (!type.is("object") && !has_word(type.written, "Any")) types.push_back(type);
    }
    return types;
}

}  // namespace

Type namesakes_type(const Subject& subject, const Parameter& given) {
    std::map<std::string, Type> found;
    for (const Type& each : namesakes(subject, given, false)) {
        const Type type = without_none(each);
        if (type.known() || !type.written.empty()) found.try_emplace(identity(type), type);
    }
    return found.size() == 1 ? found.begin()->second : Type{};
}

Type wider_namesake(const Subject& subject, const Parameter& given, const Type& declared) {
    if (!has_public_name(*subject.function) || subject.function->has_decorator("overload") ||
        !fully_known(declared))
        return {};
    const Demands demands = demands_on(subject, given.name);
    if (demands.uses == 0 || !demands.members.empty() || demands.implied.known()) return {};
    const std::vector<Type> all = namesakes(subject, given, true);
    const auto usual = std::ranges::find_if(all, [&](const Type& type) {
        const auto count = std::ranges::count(all, identity(type), identity);
        return count >= kEnoughNamesakes && 2 * count > std::ssize(all);
    });
    if (usual == all.end() || !is_part_of(without_none(declared), without_none(*usual))) return {};
    // Whether a value may be left out, or be a fraction, differs from one function to the next.
    const auto is_listed = [&](const Type& each) {
        return std::ranges::contains(members(*usual), identity(each), identity);
    };
    const bool lacks_a_member =
        allows_none(declared) == allows_none(*usual) && std::ranges::all_of(members(declared), is_listed);
    return lacks_a_member && fits(*usual, demands.stored_as) != Fit::No ? *usual : Type{};
}

}  // namespace docent::checks::evidence
