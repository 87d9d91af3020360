#include "checks/rules/annotations/contradiction.hpp"

#include <algorithm>

#include <absl/strings/str_join.h>

#include "checks/python/types/annotation_text.hpp"
#include "checks/rules/retype.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

using Source = Clue::Source;

struct Wording {
    Source source;
    std::string_view key;
    std::string_view argument;
};

constexpr Wording kWordings[] = {
    {Source::DataModel, "annotations.clue.data_model", "fixed"},
    {Source::Guard, "annotations.clue.guard", "guard"},
    {Source::SetterGuard, "annotations.clue.setter_guard", "guard"},
    {Source::Getter, "annotations.clue.getter", "getter"},
    {Source::Setter, "annotations.clue.setter", "setter"},
    {Source::Docstring, "annotations.clue.docstring", "documented"},
    {Source::Handled, "annotations.clue.handled", "handled"},
    {Source::Namesakes, "annotations.clue.namesakes", "namesakes"},
    {Source::Returned, "annotations.clue.returned", "returned"},
    {Source::Yielded, "annotations.clue.yielded", "returned"},
    {Source::Nothing, "annotations.clue.nothing", "returned"},
    {Source::Something, "annotations.clue.something", "value"},
    {Source::Passed, "annotations.clue.passed", "seen"},
    {Source::Received, "annotations.clue.received", "seen"},
    {Source::Tested, "annotations.clue.tested", "tested"},
    {Source::Seen, "annotations.clue.seen", "tested"},
    {Source::Default, "annotations.clue.default", "default"},
};

/// The part of a clue to show: of values, only those that do not fit.
std::string shown_type(const Clue& clue, const Type& declared) {
    if (clue.describes() || clue.source == Source::Namesakes) return display(clue.type);
    std::vector<Type> wrong = members(clue.type);
    std::erase_if(wrong, [&](const Type& type) { return fits(type, declared) != Fit::No; });
    if (!members(declared).front().literal.empty()) {
        for (Type& type : wrong) type.exact = false;
    }
    return display(union_of(wrong));
}

std::string_view advice(bool has_type, bool certain) {
    if (has_type) return certain ? "annotations.advice.certain" : "annotations.advice.either";
    return certain ? "annotations.advice.unsettled" : "annotations.advice.reconcile";
}

}  // namespace

Remark remark_on(const ReviewedFile& reviewed, const Node& annotation, const Contradiction& found,
                 std::string key, std::string_view name) {
    const Type& declared = found.declared;
    Remark remark{.lines = annotation.span.lines(),
                  .subject = std::string(name),
                  .message = {.key = std::move(key),
                              .args = {{"name", std::string(name)}, {"declared", display(declared)}}},
                  .proposal = retype(reviewed.scope, annotation, found.better)};
    auto& args = remark.message.args;
    std::vector<std::string_view> keys;
    // What a test showed says more than that there is a value, and the same as what an example showed.
    const bool tested =
        std::ranges::any_of(found.against, [](const Clue& clue) { return !clue.sightings.empty(); });
    for (const Clue& clue : found.against) {
        if (tested && (clue.source == Source::Something || clue.source == Source::Passed ||
                       clue.source == Source::Received))
            continue;
        const Wording& wording = *std::ranges::find(kWordings, clue.source, &Wording::source);
        keys.push_back(wording.key);
        args[std::string(wording.argument)] = shown_type(clue, declared);
        // The most credible of the tests that the annotation has no room for.
        const auto weight = [&](const Sighting& each) {
            return std::tuple(fits(each.type, declared) == Fit::No, each.credible, !each.patched);
        };
        if (clue.sightings.empty()) continue;
        const Sighting witness = std::ranges::max(clue.sightings, {}, weight);
        args["test"] = witness.test;
        args["tested"] = display(witness.type);
    }
    args["evidence"] = keys.size() == 1 ? keys.front() : "annotations.clue.several";
    args["last"] = keys.back();
    args["others"] = absl::StrJoin(keys.begin(), keys.end() - 1, "\n");
    const auto advising = [&](const Type& type) {
        Message message = remark.message;
        const bool settled = fully_known(type) || !type.written.empty();
        message.args["better"] = settled ? display(type) : "";
        message.args["advice"] = advice(settled, found.certain);
        return message;
    };
    remark.message = advising(found.better);
    add_retypings(remark, reviewed.scope, annotation, found.others, advising);
    if (!found.certain) remark.severity = Severity::Note;
    return remark;
}

}  // namespace docent::checks::rules::annotations
