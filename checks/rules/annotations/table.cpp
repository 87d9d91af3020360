#include "checks/rules/annotations/table.hpp"

#include <algorithm>

#include "checks/rules/annotations/checks.hpp"

namespace docent::checks::rules {
namespace {

template <auto check>
std::vector<Remark> per_file(const Facts& facts) {
    return annotations::for_each_file(facts, check);
}

}  // namespace

std::vector<Rule> annotation_rules() {
    using namespace annotations;
    return {
        {.name = "needless-annotation",
         .check = per_file<needless_annotation>,
         .outranks = {"param-type-contradicted", "return-type-contradicted", "annotation-style",
                      "generic-arity", "bare-generic", "legacy-typing-form", "invalid-annotation",
                      "type-error"}},
        {.name = "runtime-change",
         .in_default_preset = true,
         .severity = Severity::Error,
         .check = runtime_change,
         .outranks = {"type-error"}},
        {.name = "param-type-contradicted",
         .in_default_preset = true,
         .severity = Severity::Error,
         .needs = {Need::ExampleRuns},
         .check = per_file<param_type_contradicted>,
         .outranks = {"type-error"}},
        {.name = "return-type-contradicted",
         .in_default_preset = true,
         .severity = Severity::Error,
         .needs = {Need::ExampleRuns},
         .check = per_file<return_type_contradicted>,
         .outranks = {"type-error"}},
        {.name = "phantom-attribute",
         .in_default_preset = true,
         .severity = Severity::Error,
         .check = per_file<phantom_attribute>,
         .outranks = {"type-error"}},
        {.name = "missing-annotation", .needs = {Need::ExampleRuns}, .check = per_file<missing_annotation>},
        {.name = "missing-instance-attribute", .check = per_file<missing_instance_attribute>},
        {.name = "annotation-style", .check = per_file<annotation_style>},
        {.name = "typeddict-optional-keys", .check = per_file<typeddict_optional_keys>},
        {.name = "prefer-typeddict", .check = per_file<prefer_typeddict>},
        {.name = "prefer-literal", .check = per_file<prefer_literal>},
        {.name = "prefer-abstract-param", .check = per_file<prefer_abstract_param>},
    };
}

std::vector<std::string> unannotated(const ChangedFile& file, const Project* project) {
    if (project != nullptr && project->files().is_file(file.path + "i")) return {};
    std::vector<std::string> names;
    for (const Definition* function : annotations::unannotated_functions(*file.head)) {
        if (!std::ranges::contains(names, function->name)) names.push_back(function->name);
    }
    return names;
}

}  // namespace docent::checks::rules
