// missing-annotation: a public function that an annotating change leaves bare.
#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Nothing unless there is a type for all that is missing.
std::optional<Proposal> annotate(const ReviewedFile& reviewed, const Definition& function) {
    const Subject subject = subject_of(reviewed.scope, function);
    Proposal proposal;
    const auto insert = [&](const Type& type, Span span, std::string_view before, std::string_view after) {
        const auto written = write_annotation(type, reviewed.scope, function.lines.first);
        if (!written) return false;
        proposal.splices.push_back({span, std::string(before) + written->text + std::string(after)});
        proposal.imports.append_range(written->imports);
        return true;
    };
    for (const Parameter& given : bare_parameters(function)) {
        const bool optional = given.fallback != nullptr;
        const Span span =
            optional ? equals_sign(reviewed.module, given) : Span{given.node->span.end, given.node->span.end};
        if (!insert(likely_parameter_type(reviewed.facts.usage, subject, given), span, ": ",
                    optional ? " = " : ""))
            return std::nullopt;
    }
    if (function.node->child(Field::Returns) != nullptr) return proposal;
    const Position colon = header(reviewed.module, function).span.end;
    return insert(likely_result_type(reviewed.facts.usage, subject), {colon, colon}, " -> ", "")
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

std::vector<Remark> check_missing_annotation(const ReviewedFile& reviewed) {
    const ChangedFile& file = reviewed.file;
    if (is_test_file(file.path) || !reviewed.is_annotated() ||
        reviewed.facts.change.head->files().is_file(file.path + "i"))
        return {};
    const bool whole_file = reviewed.is_being_annotated();
    std::vector<Remark> remarks;
    for (const Definition& function : reviewed.module.definitions()) {
        if (!lacks_annotations(reviewed.module, function) || !is_public(reviewed.module, function)) continue;
        const LineRange lines = header(reviewed.module, function).span.lines();
        if (!whole_file && !file.wrote(lines)) continue;
        remarks.push_back(
            {.lines = lines, .message = missing_message(function), .proposal = annotate(reviewed, function)});
    }
    return remarks;
}

}  // namespace

Rule missing_annotation() {
    return {.name = "missing-annotation",
            .needs = {Need::ExampleRuns},
            .check = per_file<check_missing_annotation>};
}

}  // namespace docent::checks::rules::annotations
