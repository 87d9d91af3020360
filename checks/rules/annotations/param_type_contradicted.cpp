// param-type-contradicted: the code, the docstring or a run speaks against a parameter's annotation.
#include <algorithm>

#include "checks/python/semantic/words.hpp"
#include "checks/rules/annotations/contradiction.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Whether the base already writes `x: int = None`, as mypy's `implicit_optional` allows.
bool leaves_none_implicit(const ChangedFile& file) {
    if (file.base == nullptr) return false;
    return std::ranges::any_of(file.base->definitions(), [&](const Definition& definition) {
        return definition.is_function() &&
               std::ranges::any_of(parameters(definition), [](const Parameter& given) {
                   return given.fallback != nullptr && given.fallback->is_none() &&
                          given.annotation != nullptr &&
                          one_of(dotted_name(given.annotation),
                                 {"int", "float", "str", "bool", "list", "dict"});
               });
    });
}

bool lacks_only_none(const Contradiction& found) {
    return found.against.size() == 1 && found.against.front().source == Clue::Source::Default &&
           found.against.front().type.is("None");
}

std::vector<Remark> check_param_type_contradicted(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        for (const Parameter& given : parameters(*function)) {
            if (!reviewed.typed(*function, given)) continue;
            const auto found =
                weigh_parameter(reviewed.facts.usage, subject_of(reviewed.scope, *function), given);
            if (!found || (lacks_only_none(*found) && leaves_none_implicit(reviewed.file))) continue;
            remarks.push_back(
                remark_on(reviewed, *given.annotation, *found, "annotations.param_contradicted", given.name));
        }
    }
    return remarks;
}

}  // namespace

Rule param_type_contradicted() {
    return {.name = "param-type-contradicted",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns, Need::TestRuns},
            .check = per_file<check_param_type_contradicted>,
            .outranks = {"type-error"}};
}

}  // namespace docent::checks::rules::annotations
