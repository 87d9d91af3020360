// Which functions carry annotations: all public ones, and no inner one.
#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/python/types/words.hpp"
#include "checks/rules/annotations/checks.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

std::vector<Parameter> bare_parameters(const Definition& function) {
    std::vector<Parameter> bare = parameters(function);
    std::erase_if(bare, [](const Parameter& given) { return given.annotation != nullptr; });
    return bare;
}

bool has_type_comment(const Module& module, const Definition& function) {
    const std::string_view text =
        module.text().slice({function.node->span.begin, function.node->child(Field::Body)->span.begin});
    return text.contains("# type: (");
}

bool is_test_file(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py";
}

/// From the end of a parameter over its `=` and the spaces around that.
Span equals_sign(const Module& module, const Parameter& given) {
    const Text& text = module.text();
    const std::size_t sign = text.str().find('=', text.offset(given.node->span.end));
    return {given.node->span.end, text.position(text.str().find_first_not_of(' ', sign + 1))};
}

/// Nothing unless there is a type for all that is missing.
std::optional<Proposal> annotate(const ReviewedFile& reviewed, const Definition& function) {
    const Subject subject = subject_of(reviewed.scope, function);
    Proposal proposal;
    const auto insert = [&](const Type& type, Span span, std::string_view before, std::string_view after) {
        const auto spelling = spell(type, reviewed.scope, function.lines.first);
        if (!spelling) return false;
        proposal.splices.push_back({span, std::string(before) + spelling->text + std::string(after)});
        proposal.imports.append_range(spelling->imports);
        return true;
    };
    for (const Parameter& given : bare_parameters(function)) {
        const bool optional = given.fallback != nullptr;
        const Span span =
            optional ? equals_sign(reviewed.module, given) : Span{given.node->span.end, given.node->span.end};
        if (!insert(likely_parameter_type(reviewed.facts, subject, given), span, ": ", optional ? " = " : ""))
            return std::nullopt;
    }
    if (function.node->child(Field::Returns) != nullptr) return proposal;
    const Position colon = header(reviewed.module, function).span.end;
    return insert(likely_result_type(reviewed.facts, subject), {colon, colon}, " -> ", "")
               ? std::optional(proposal)
               : std::nullopt;
}

Message missing_message(const Definition& function) {
    std::vector<std::string_view> names;
    for (const Parameter& given : bare_parameters(function)) names.push_back(given.name);
    const bool has_result = function.node->child(Field::Returns) != nullptr;
    return {.key = names.empty() ? "annotations.missing_result"
                   : has_result  ? "annotations.missing_parameters"
                                 : "annotations.missing_both",
            .args = {{"name", function.name}, {"parameters", absl::StrJoin(names, "\n")}}};
}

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

}  // namespace

std::vector<const Definition*> unannotated_functions(const Module& module) {
    std::vector<const Definition*> found;
    for (const Definition& function : module.definitions()) {
        if (!function.is_function() ||
            (bare_parameters(function).empty() && function.node->child(Field::Returns) != nullptr))
            continue;
        const bool typed_by_overloads =
            is_overloaded(module, function) && !function.has_decorator("overload");
        if (is_public(module, function) && !typed_by_overloads && !has_type_comment(module, function))
            found.push_back(&function);
    }
    return found;
}

std::vector<Remark> missing_annotation(const ReviewedFile& reviewed) {
    const ChangedFile& file = reviewed.file;
    if (is_test_file(file.path) || !reviewed.is_annotated() ||
        reviewed.facts.change.head->files().is_file(file.path + "i"))
        return {};
    const bool whole_file = reviewed.is_being_annotated();
    std::vector<Remark> remarks;
    for (const Definition* function : unannotated_functions(reviewed.module)) {
        const LineRange lines = header(reviewed.module, *function).span.lines();
        if (!whole_file && !file.wrote(lines)) continue;
        remarks.push_back({.lines = lines,
                           .message = missing_message(*function),
                           .proposal = annotate(reviewed, *function)});
    }
    return remarks;
}

std::vector<Remark> needless_annotation(const ReviewedFile& reviewed) {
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

}  // namespace docent::checks::rules::annotations
