// needless-annotation: an inner function that the change annotated.
#include <algorithm>

#include "checks/python/semantic/words.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// A decorator may read the annotations, and a decorator's own wrapper needs its ParamSpec.
bool needs_annotations(const Definition& function) {
    return is_wrapped(function) || std::ranges::any_of(annotations_of(function), [](const Node* annotation) {
               return annotation->is(Ast::Attribute) && one_of(annotation->attr(), {"args", "kwargs"});
           });
}

Proposal strip_annotations(const ReviewedFile& reviewed, const Definition& function) {
    const Header line = header(reviewed.module, function);
    // Going back to the base's line also undoes the wrapping that the annotations called for.
    const Definition* before = reviewed.file.before(function);
    if (before != nullptr && before->is_function() && annotations_of(*before).empty() &&
        before->node->is(function.node->kind) &&
        shape(*before->node->child(Field::Args)) ==
            shape(*function.node->child(Field::Args), {.annotations = false})) {
        const Module& base = *reviewed.file.base;
        return {.splices = {{line.span, std::string(base.text().slice(header(base, *before).span))}}};
    }
    Proposal proposal;
    for (const Parameter& given : parameters(function)) {
        if (given.annotation == nullptr) continue;
        const Span span = given.node->span;
        const Position name_end{span.begin.line, span.begin.column + static_cast<int>(given.name.size())};
        const bool optional = given.fallback != nullptr;
        proposal.splices.push_back(
            {{name_end, optional ? equals_sign(reviewed.module, given).end : span.end}, optional ? "=" : ""});
    }
    if (function.node->child(Field::Returns) != nullptr)
        proposal.splices.push_back({{*line.closing, line.span.end}, ""});
    return proposal;
}

std::vector<Remark> check_needless_annotation(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!function->parent->is_function() || annotations_of(*function).empty() ||
            needs_annotations(*function))
            continue;
        const Definition* before = reviewed.file.before(*function);
        if (before != nullptr && !gained_annotations(reviewed.file, *function)) continue;
        remarks.push_back({.lines = header(reviewed.module, *function).span.lines(),
                           .message = {.key = "annotations.needless",
                                       .args = {{"name", std::string(last_part(function->name))}}},
                           .proposal = strip_annotations(reviewed, *function)});
    }
    return remarks;
}

}  // namespace

Rule needless_annotation() {
    return {.name = "needless-annotation",
            .check = per_file<check_needless_annotation>,
            .outranks = {"param-type-contradicted", "return-type-contradicted", "annotation-style",
                         "generic-arity", "bare-generic", "legacy-typing-form", "invalid-annotation",
                         "type-error"}};
}

}  // namespace docent::checks::rules::annotations
