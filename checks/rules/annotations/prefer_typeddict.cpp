// Public dicts that could be a TypedDict.
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/records.hpp"
#include "checks/python/types/type_text.hpp"
#include "checks/rules/annotations/parameter_advice.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

Remark show(const Record& draft, const Scope& scope, const Node& annotation, std::string_view name,
            std::string key) {
    const Type declared = without_none(read_annotation(scope, annotation));
    const Type any_value = declared.arguments.size() == 2 ? declared.arguments.back() : Type{};
    std::string text = "class " + record_name(name);
    absl::StrAppend(&text, "(TypedDict", draft.total ? "" : ", total=False", "):\n");
    std::vector<std::string_view> names;
    for (const Record::Key& entry : draft.keys) {
        absl::StrAppend(&text, "    ", entry.name, ": ", display(entry.type.known() ? entry.type : any_value),
                        "\n");
        names.push_back(entry.name);
    }
    return {.lines = annotation.span.lines(),
            .subject = std::string(name),
            .message = {
                .key = std::move(key),
                .args = {{"name", std::string(name)}, {"keys", absl::StrJoin(names, "\n")}},
                .excerpts = {{.label = "annotations.draft", .text = std::move(text), .syntax = "python"}}}};
}

std::vector<Remark> check_prefer_typeddict(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!is_public(reviewed.module, *function) || function->has_decorator("override")) continue;
        const Subject subject = subject_of(reviewed.scope, *function);
        for (const Parameter& given : parameters(*function)) {
            if (const auto draft =
                    reviewed.typed(*function, given) ? parameter_record(subject, given) : std::nullopt) {
                remarks.push_back(show(*draft, reviewed.scope, *given.annotation, given.name,
                                       "annotations.typeddict_param"));
            }
        }
        if (const auto draft = reviewed.typed_result(*function) ? result_record(subject) : std::nullopt) {
            remarks.push_back(show(*draft, reviewed.scope, *function->node->child(Field::Returns),
                                   function->name, "annotations.typeddict_result"));
        }
    }
    return remarks;
}

}  // namespace

bool has_documented_keys(const ReviewedFile& reviewed, const Definition& function,
                         const Parameter& parameter) {
    return parameter_record(subject_of(reviewed.scope, function), parameter).has_value();
}

Rule prefer_typeddict() {
    return {.name = "prefer-typeddict", .check = per_file<check_prefer_typeddict>};
}

}  // namespace docent::checks::rules::annotations
