// missing-annotation: a public function that an annotating change leaves bare.
#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/fixes/annotations.hpp"
#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/suggestion.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Nothing unless there is a type for all that is missing.
std::optional<Proposal> annotate(const ReviewedFile& reviewed, const Definition& function) {
    const Subject subject = subject_of(reviewed.scope, function);
    Proposal proposal;
    const auto insert = [&](const Suggestion& found, std::string_view name) {
        const auto written = write_annotation(found.best(), reviewed.scope, function.lines.first);
        if (!written) return false;
        proposal.splices.push_back(fixes::annotation_at(reviewed.module, function, name, written->text));
        proposal.imports.append_range(written->imports);
        return true;
    };
    for (const Parameter& given : bare_parameters(function)) {
        if (!insert(suggest_parameter(reviewed.facts.usage, subject, given), given.name)) return std::nullopt;
    }
    if (function.node->child(Field::Returns) != nullptr ||
        insert(suggest_result(reviewed.facts.usage, subject), ""))
        return proposal;
    return std::nullopt;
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
        if (!is_unannotated_api(reviewed.module, function)) continue;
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
            .needs = {Need::ExampleRuns, Need::TestRuns},
            .check = per_file<check_missing_annotation>};
}

}  // namespace docent::checks::rules::annotations
