// needless-any: a public `Any` where the evidence has a type, and a file that is annotated mostly with `Any`.
#include <algorithm>

#include "checks/python/types/annotation_text.hpp"
#include "checks/rules/annotations/any_annotations.hpp"
#include "checks/rules/retype.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// Elsewhere one `Any` is more likely a choice than a shortcut.
bool weighs_each_any(const Settings& settings) {
    return settings.goal == Goal::Annotations || values_of(settings.preset).strict;
}

std::vector<Remark> check_needless_any(const ReviewedFile& reviewed) {
    if (is_test_file(reviewed.file.path)) return {};
    const std::vector<PublicSlot> all = public_slots(reviewed.module);
    std::vector<PublicSlot> written = all;
    std::erase_if(written, [&](const PublicSlot& slot) {
        return slot.parameter ? !reviewed.typed(*slot.function, *slot.parameter)
                              : !reviewed.typed_result(*slot.function);
    });
    const bool mostly = are_mostly_any(all) && are_mostly_any(written);
    if (!mostly && !weighs_each_any(reviewed.facts.change.settings)) return {};
    std::erase_if(written, [](const PublicSlot& slot) { return !slot.is_any; });

    std::vector<Remark> remarks;
    std::optional<LineRange> unexplained;
    for (const PublicSlot& slot : written) {
        const Type better = better_than_any(reviewed.facts.usage, reviewed.scope, slot);
        if (!better.known()) {
            if (!unexplained) unexplained = slot.annotation->span.lines();
            continue;
        }
        const std::string name(slot.parameter ? slot.parameter->name : slot.function->name);
        remarks.push_back(
            {.lines = slot.annotation->span.lines(),
             .subject = name,
             .message = {slot.parameter ? "annotations.any_parameter" : "annotations.any_result",
                         {{"name", name}, {"better", display(better)}}},
             .proposal = retype(reviewed.scope, *slot.annotation, better)});
    }
    if (mostly && unexplained) {
        remarks.push_back(
            {.lines = *unexplained,
             .subject = "mostly any",
             .message = {"annotations.mostly_any",
                         {{"anys", std::to_string(std::ranges::count_if(all, &PublicSlot::is_any))},
                          {"count", std::to_string(all.size())}}}});
    }
    return remarks;
}

}  // namespace

Rule needless_any() {
    return {.name = "needless-any",
            .in_default_preset = true,
            .needs = {Need::ExampleRuns},
            .check = per_file<check_needless_any>};
}

}  // namespace docent::checks::rules::annotations
