#include "checks/rules/annotations/any_annotations.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/types/suggestion.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Fewer may all be right: one function that takes and returns anything has two or three.
constexpr std::ptrdiff_t kManyAnys = 5;

bool names_any(const Module& module, std::string_view dotted) {
    const std::string full = module.resolve(dotted);
    return full == "typing.Any" || full == "typing_extensions.Any";
}

/// Whether it does to the value what not every object allows.
bool relies_on_its_type(const Definition& code, std::string_view name) {
    return std::ranges::any_of(mentions(*code.node, name), [](const Node* use) {
        const Node& user = *use->parent;
        return user.is(Ast::BinOp, Ast::AugAssign) || use->fills(Field::Iter) ||
               (user.is(Ast::Attribute, Ast::Subscript) && use->fills(Field::Value)) ||
               (user.is(Ast::Compare) && user.applies(Op::Lt, Op::LtE, Op::Gt, Op::GtE));
    });
}

/// That the examples pass an int says nothing of a function that only stores or returns its argument.
bool is_constrained(const Usage& usage, const Subject& subject, const Parameter& given) {
    const auto tells = [](const Clue& clue) {
        return clue.describes() ? clue.type.known()
                                : clue.source == Clue::Source::Default && clue.type.is("bool");
    };
    return std::ranges::any_of(parameter_clues(usage, subject, given.name), tells) ||
           (subject.code != nullptr && relies_on_its_type(*subject.code, given.name));
}

}  // namespace

bool is_any(const Module& module, const Node& annotation) {
    static const RE2 quoted(R"(\s*([\w.]+)\s*(?:\|\s*None\s*)?)");
    const auto holds_any = [&](const Node* part) { return is_any(module, *part); };
    if (std::string name; annotation.is_string())
        return RE2::FullMatch(annotation.value(), quoted, &name) && names_any(module, name);
    if (annotation.is(Ast::BinOp, Ast::Tuple)) return std::ranges::any_of(annotation.nodes, holds_any);
    if (!annotation.is(Ast::Subscript)) return names_any(module, dotted_name(&annotation));
    const std::string_view generic = annotation.child(Field::Value)->last_name();
    return (generic == "Optional" || generic == "Union") && holds_any(annotation.child(Field::Slice));
}

std::vector<PublicSlot> public_slots(const Module& module) {
    std::vector<PublicSlot> slots;
    for (const Definition& function : module.definitions()) {
        if (!function.is_function() || !is_public(module, function) || function.has_decorator("override") ||
            (is_overloaded(module, function) && !function.has_decorator("overload")))
            continue;
        const auto add = [&](std::optional<Parameter> given, const Node* annotation) {
            if (annotation == nullptr) return;
            const bool any = is_any(module, *annotation);
            if (!any || !is_excused(module, annotation->span.lines()))
                slots.push_back({&function, given, annotation, any});
        };
        for (const Parameter& given : parameters(function)) {
            if (!given.variadic) add(given, given.annotation);
        }
        add(std::nullopt, function.node->child(Field::Returns));
    }
    return slots;
}

bool are_mostly_any(const std::vector<PublicSlot>& slots) {
    const auto anys = std::ranges::count_if(slots, &PublicSlot::is_any);
    return anys >= kManyAnys && 2 * anys > std::ssize(slots);
}

Type better_than_any(const Usage& usage, const Scope& scope, const PublicSlot& slot) {
    const Subject subject = subject_of(scope, *slot.function);
    Type type;
    if (!slot.parameter) {
        // What a run returned may be only what the example put in.
        type = suggest_result({}, subject).settled();
    } else if (is_constrained(usage, subject, *slot.parameter)) {
        type = suggest_parameter(usage, subject, *slot.parameter).settled();
    }
    const auto gives_value = [](const Node* node) {
        return node->is(Ast::Return) && node->child(Field::Value) != nullptr &&
               !node->child(Field::Value)->is_none();
    };
    const bool may_be_more =
        slot.parameter || std::ranges::any_of(own_nodes(*slot.function->node), gives_value);
    const bool says_nothing = !fully_known(type) || type.is("object") || (type.is("None") && may_be_more);
    return says_nothing ? Type{} : type;
}

}  // namespace docent::checks::rules::annotations
