// wrong-output: an example shows other output than it gives.
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

using examples::Statement;
using examples::Step;

namespace {

const char* mismatch_key(const Example& example, const Statement& statement, const Step& step) {
    if (step.preexisting) return "wrong_output.preexisting";
    if (!example.block.edited) return "wrong_output.code_changed";
    if (step.got_exception) return "wrong_output.other_exception";
    if (example.block.shown_text(statement).contains("Traceback (")) return "wrong_output.no_exception";
    if (step.got->empty()) return "wrong_output.nothing";
    if (has_address(*step.got)) return "wrong_output.address";
    return statement.shows_output() ? "wrong_output.differs" : "wrong_output.unshown";
}

void check_wrong_output(const Example& example, Remarks& remarks) {
    for (const auto& [statement, step] : std::views::zip(example.block.statements, example.run.steps)) {
        if (!step.got) continue;
        Remark remark = mismatch_remark(example, statement, step, mismatch_key(example, statement, step));
        const bool shows_exception = example.block.shown_text(statement).contains("Traceback (");
        if (example.block.edited && !step.varies && !shows_exception) {
            remark.proposal = propose({example.show_output(statement, statement.end, *step.got)});
        }
        remarks.push_back(std::move(remark));
    }
}

}  // namespace

Rule wrong_output() {
    return {.name = "wrong-output",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_all_that_ran<check_wrong_output>};
}

}  // namespace docent::checks::rules
