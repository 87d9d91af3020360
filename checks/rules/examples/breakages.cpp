#include "checks/rules/examples/breakages.hpp"

#include <algorithm>

#include <absl/strings/str_join.h>
#include <fmt/format.h>

namespace docent::checks::rules {
namespace {

Message breakage_message(const examples::Breakage& breakage, const std::optional<std::string>& got) {
    const std::optional<examples::Stop>& stop = breakage.run.stop;
    Message message{breakage.more > 0 ? "reach.breaks_more" : "reach.breaks",
                    {{"name", breakage.symbol},
                     {"examples", absl::StrJoin(breakage.examples, "\n")},
                     {"more", std::to_string(breakage.more)}}};
    const auto quote = [&](const char* label, const std::string& text, const char* syntax = "text") {
        if (!text.empty()) message.excerpts.push_back(excerpt(label, text, syntax));
    };
    const bool never_ends = !got && stop && stop->kind != examples::Stop::Kind::Raised;
    quote(never_ends ? "reach.label.never_ends" : "reach.label.statement", breakage.statement, "python");
    if (got) {
        quote("examples.label.shown", breakage.shown);
        quote("examples.label.real", *got);
    } else if (stop && !never_ends) {
        message.excerpts.push_back(traceback_of(stop->error));
    }
    if (breakage.run.doubt) message.excerpts.push_back(*breakage.run.doubt);
    return message;
}

}  // namespace

Excerpt traceback_of(const examples::Exception& error) {
    std::string text;
    for (const examples::Frame& frame : error.frames) {
        text += fmt::format("File \"{}\", line {}, in {}\n", frame.path, frame.line, frame.function);
    }
    return excerpt("examples.label.traceback", text + error.text);
}

Remarks breakage_remarks(const Facts& facts, Symptom symptom) {
    Remarks remarks;
    for (const examples::Breakage& breakage : facts.examples.breakages) {
        const auto& steps = breakage.run.steps;
        const auto wrong = std::ranges::find_if(steps, [](const auto& step) { return step.got.has_value(); });
        if ((wrong != steps.end()) != (symptom == Symptom::Differs)) continue;
        remarks.push_back(
            {.path = breakage.path,
             .lines = breakage.lines,
             .subject = "breaks " + breakage.symbol,
             .message = breakage_message(breakage, wrong != steps.end() ? wrong->got : std::nullopt),
             .severity = breakage.run.doubt ? std::optional(Severity::Note) : std::nullopt});
    }
    return remarks;
}

}  // namespace docent::checks::rules
