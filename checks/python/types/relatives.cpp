#include "checks/python/types/relatives.hpp"

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/calls.hpp"
#include "checks/python/types/known_classes.hpp"
#include "checks/python/types/type_text.hpp"

namespace docent::checks::evidence {
namespace {

const Node* annotation_in(const Definition& function, const Parameter* given) {
    return given == nullptr ? function.node->child(Field::Returns)
                            : parameter(function, given->name).value_or(Parameter{}).annotation;
}

/// Nothing for a constructor or a setter, whose signature is its own.
Binding overridden_by(const Scope& scope, const Definition& function) {
    if (!function.parent->is_class() || one_of(function.node->name(), {"__init__", "__new__"}) ||
        is_setter(function))
        return {};
    const Binding base = inherited_member({&scope, function.parent->node}, function.node->name());
    return base && base.node->is_function() ? base : Binding{};
}

}  // namespace

Type inherited_type(const Subject& subject, const Parameter* given) {
    const Binding base = overridden_by(*subject.scope, *subject.function);
    const Node* annotation =
        base ? annotation_in(definition_of(base.scope->module(), *base.node), given) : nullptr;
    return annotation == nullptr ? Type{} : read_annotation(*base.scope, *annotation);
}

std::vector<Subject> overrides_of(const Subject& subject) {
    std::vector<Subject> found;
    for (const Definition& other : subject.scope->module().definitions()) {
        if (other.is_function() && other.node->name() == subject.function->node->name() &&
            overridden_by(*subject.scope, other).node == subject.function->node)
            found.push_back(subject_of(*subject.scope, other));
    }
    return found;
}

Type overrides_type(const Subject& subject, const Parameter* given) {
    Type agreed;
    for (const Subject& other : overrides_of(subject)) {
        const Node* annotation = annotation_in(*other.function, given);
        const Type type = annotation == nullptr ? Type{} : read_annotation(*subject.scope, *annotation);
        if (!type.nameable() || type.definition == other.function->parent->node ||
            (agreed.nameable() && identity(agreed) != identity(type)))
            return {};
        agreed = type;
    }
    return agreed;
}

Type overloads_type(const Subject& subject, const Parameter* given) {
    std::vector<Type> types;
    for (const Definition& other : subject.scope->module().definitions()) {
        if (other.name != subject.function->name || !other.is_function() || !other.has_decorator("overload"))
            continue;
        if (&other == subject.function) return {};
        if (const Node* annotation = annotation_in(other, given))
            types.push_back(read_annotation(*subject.scope, *annotation));
    }
    std::vector<Type> all = members(union_of(types));
    for (Type& each : all) {
        if (each.is("bool")) each = known_class("bool");
    }
    return union_of(all);
}

}  // namespace docent::checks::evidence
