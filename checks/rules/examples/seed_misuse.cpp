// seed-misuse: shown output that varies, or a seed that nothing needs.
#include "checks/examples/names.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {
namespace {

void check_seed_misuse(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    for (const auto& [statement, step] : std::views::zip(block.statements, example.run.steps)) {
        if (!step.got || !step.varies || !statement.shows_output() || has_address(*step.got)) continue;
        remarks.push_back(mismatch_remark(example, statement, step, "seed_misuse.varies"));
    }
    if (example.run.seed_is_needless) {
        const Statement& seeding =
            block.statements[block.statement_at(examples::seeds_in(*block.code).front()->span.begin)];
        remarks.push_back(example.remark(seeding.first, seeding.output, {"seed_misuse.needless"}));
        remarks.back().severity = Severity::Note;
    }
}

}  // namespace

Rule seed_misuse() {
    return {.name = "seed-misuse",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_all_that_ran<check_seed_misuse>,
            .outranks = {"wrong-output"}};
}

}  // namespace docent::checks::rules
