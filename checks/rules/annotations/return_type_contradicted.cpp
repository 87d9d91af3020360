// return-type-contradicted: the code, the docstring or a run speaks against a result's annotation.
#include <algorithm>

#include "checks/rules/annotations/contradiction.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

std::vector<Remark> check_return_type_contradicted(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    for (const Definition* function : reviewed.written_functions()) {
        if (!reviewed.typed_result(*function)) continue;
        const Definition* setter = setter_of(reviewed.module, *function);
        const bool settled =
            setter != nullptr && std::ranges::none_of(parameters(*setter), [&](const Parameter& given) {
                return reviewed.typed(*setter, given);
            });
        if (const auto found =
                weigh_result(reviewed.facts.usage, subject_of(reviewed.scope, *function), settled)) {
            remarks.push_back(remark_on(reviewed, *function->node->child(Field::Returns), *found,
                                        "annotations.return_contradicted", function->name));
        }
    }
    return remarks;
}

}  // namespace

Rule return_type_contradicted() {
    return {.name = "return-type-contradicted",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns, Need::TestRuns},
            .check = per_file<check_return_type_contradicted>,
            .outranks = {"type-error"}};
}

}  // namespace docent::checks::rules::annotations
