// wrong-output: an example shows other output than it gives.
#include "checks/rules/examples/breakages.hpp"

namespace docent::checks::rules {

using examples::Statement;
using examples::Step;

namespace {

const char* mismatch_key(const Example& example, const Statement& statement, const Step& step) {
    if (step.preexisting) return "wrong_output.preexisting";
    if (!example.block.edited)
        return example.block.from.kind == examples::Source::Kind::Page ? "wrong_output.page_changed"
                                                                       : "wrong_output.code_changed";
    if (example.block.script != examples::Block::Script::No && !statement.shows_output())
        return "wrong_output.no_testoutput";
    if (step.got_exception) return "wrong_output.other_exception";
    if (example.block.shown_text(statement).contains("Traceback (")) return "wrong_output.no_exception";
    if (step.got->empty()) return "wrong_output.nothing";
    if (has_address(*step.got)) return "wrong_output.address";
    return statement.shows_output() ? "wrong_output.differs" : "wrong_output.unshown";
}

/// What the runner lets pass, though a reader sees that it is wrong.
void check_tolerated(const Example& example, const Statement& statement, const Step& step, Remarks& remarks) {
    const std::size_t index = &statement - example.block.statements.data();
    Step seen = step;
    if (step.other_message && example.block.edited && statement.shows_output() &&
        example.file.wrote(example.block.lines_of(statement.output, statement.end))) {
        seen.got = step.other_message;
        remarks.push_back(mismatch_remark(example, statement, seen, "wrong_output.other_message"));
        remarks.back().severity = Severity::Note;
    } else if (!example.block.enforced && step.has_unshown_output()) {
        if (const auto end = example.stranded_output(statement, step.printed))
            remarks.push_back(example.remark(statement.first, *end, {"missing_output.stranded"}));
    } else if (example.conventions().manual && step.has_unshown_output() && !step.varies &&
               example.calls_print(index) &&
               example.file.wrote(example.block.lines_of(statement.first, statement.end))) {
        // The manual is set up to be tested, though no pull request waits for that.
        seen.got = step.printed;
        remarks.push_back(mismatch_remark(example, statement, seen, "wrong_output.unshown"));
        remarks.back().severity = Severity::Note;
        remarks.back().proposal = propose({example.show_output(statement, statement.end, step.printed)});
    }
}

void check_wrong_output(const Example& example, Remarks& remarks) {
    for (const auto& [statement, step] : std::views::zip(example.block.statements, example.run.steps)) {
        if (!step.got) {
            check_tolerated(example, statement, step, remarks);
            continue;
        }
        Remark remark = mismatch_remark(example, statement, step, mismatch_key(example, statement, step));
        const bool shows_exception = example.block.shown_text(statement).contains("Traceback (");
        if (example.block.edited && !step.varies && !shows_exception) {
            remark.proposal = propose({example.show_output(statement, statement.end, *step.got)});
        }
        remarks.push_back(std::move(remark));
    }
}

Remarks wrong_output_anywhere(const Facts& facts) {
    Remarks remarks = on_all_that_ran<check_wrong_output>(facts);
    remarks.append_range(breakage_remarks(facts, Symptom::Differs));
    return remarks;
}

}  // namespace

Rule wrong_output() {
    return {.name = "wrong-output",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = wrong_output_anywhere};
}

}  // namespace docent::checks::rules
