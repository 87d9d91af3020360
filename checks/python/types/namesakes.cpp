#include "checks/python/types/namesakes.hpp"

#include <algorithm>
#include <map>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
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

/// The instance, or what is reached through it.
bool is_own(const Node* node, const Definition& method) {
    while (node != nullptr && node->is(Ast::Attribute)) node = node->child(Field::Value);
    return is_name(node, self_name(method));
}

/// Whether it is only compared and handed to annotated functions or to the instance, and one of those takes
/// `wider`.
bool is_only_handed_on(const Subject& subject, std::string_view name, const Type& wider) {
    bool taken = false;
    for (const Node* use : mentions(*subject.code->node, name)) {
        const Node& parent = *use->parent;
        if (const Type destination = destination_of(*subject.code_scope, *use); destination.known()) {
            taken |= fits(wider, destination) == Fit::Yes;
        } else if (use->field == Field::Slice
                       ? is_own(parent.child(Field::Value), *subject.code)
                       : parent.applies(Op::In, Op::NotIn) && use->field == Field::Left &&
                             is_own(parent.nodes.back(), *subject.code)) {
            taken = true;
        } else if (!parent.applies(Op::Eq, Op::NotEq) &&
                   (call_taking(*use) == nullptr || !parent.parent->is(Ast::Raise))) {
            return false;
        }
    }
    return taken;
}

}  // namespace

Type namesakes_type(const Subject& subject, const Parameter& given) {
    std::map<std::string, Type> found;
    for (const Type& each : namesakes(subject, given, false)) {
        const Type type = without_none(each);
        if (type.nameable()) found.try_emplace(identity(type), type);
    }
    return found.size() == 1 ? found.begin()->second : Type{};
}

Type wider_namesake(const Subject& subject, const Parameter& given, const Type& declared) {
    if (subject.code == nullptr || !has_public_name(*subject.function) ||
        subject.function->has_decorator("overload") || !fully_known(declared))
        return {};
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
    return lacks_a_member && is_only_handed_on(subject, given.name, *usual) ? *usual : Type{};
}

}  // namespace docent::checks::evidence
