#include "checks/rules/annotations/parameter_advice.hpp"

#include <algorithm>

#include "checks/python/semantic/words.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/python/types/verdicts.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Whether the evidence calls for another class altogether, which makes advice about this one moot.
bool is_of_another_class(const Usage& usage, const Subject& subject, const Parameter& given) {
    const auto found = weigh_parameter(usage, subject, given);
    return found && !without_none(found->better)
                         .is(without_none(read_annotation(*subject.scope, *given.annotation)).name);
}

}  // namespace

std::vector<Remark> advise_on_parameters(const ReviewedFile& reviewed, const Advise& advise) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!is_public(reviewed.module, *function) || function->has_decorator("override") ||
            function->has_decorator("register") || is_overloaded(reviewed.module, *function)) {
            continue;
        }
        const Subject subject = subject_of(reviewed.scope, *function);
        for (const Parameter& given : parameters(*function)) {
            if (subject.code == nullptr || given.variadic || !reviewed.typed(*function, given)) continue;
            std::optional<Remark> remark = advise(subject, given);
            if (!remark || is_of_another_class(reviewed.facts.usage, subject, given)) continue;
            remark->lines = given.annotation->span.lines();
            remark->subject = remark->message.args["name"] = given.name;
            remarks.push_back(std::move(*remark));
        }
    }
    return remarks;
}

const Node& apart_from_none(const Parameter& given) {
    const Node& annotation = *given.annotation;
    if (annotation.is(Ast::BinOp) && annotation.nodes.back()->is_none()) return *annotation.nodes.front();
    const bool optional =
        annotation.is(Ast::Subscript) && last_part(dotted_name(annotation.child(Field::Value))) == "Optional";
    return optional ? *annotation.child(Field::Slice) : annotation;
}

}  // namespace docent::checks::rules::annotations
