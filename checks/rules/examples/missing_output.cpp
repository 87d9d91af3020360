// missing-output: output that no runner compares.
#include <algorithm>

#include "checks/rules/examples/example.hpp"
#include "checks/rules/examples/output_comment.hpp"

namespace docent::checks::rules {

using examples::Line;
using examples::Role;
using examples::Statement;
using examples::Step;

namespace {

void check_unshown(const Example& example, std::size_t index, Remarks& remarks) {
    const Statement& statement = example.block.statements[index];
    const Step& step = example.run.steps[index];
    // What is neither a print nor an echoed value is a log.
    const Node* node = example.node_of(index);
    const bool shows_value = example.manners().echoes_values && node != nullptr && node->is(Ast::Expr);
    if (step.varies || example.stopped_at(index) || !(example.calls_print(index) || shows_value)) return;
    if (asks_about_machine(example.block.source_text(statement))) return;
    const auto stranded = example.stranded_output(statement, step.printed);
    const auto splice = example.show_output(statement, stranded.value_or(statement.end), step.printed);
    if (!splice) return;
    Message message{stranded ? "missing_output.stranded" : "missing_output.unshown",
                    {},
                    {excerpt("examples.label.real", step.printed)}};
    Remark remark = example.remark(statement.first, stranded.value_or(statement.end), std::move(message));
    remark.proposal = propose({splice});
    add_unshown(step, std::move(remark), remarks);
}

/// Output below a statement that prints nothing, or below a comment.
void check_orphan(const Example& example, std::size_t index, Remarks& remarks) {
    const Statement& statement = example.block.statements[index];
    const Step& step = example.run.steps[index];
    if (statement.has_code) {
        const std::string variable = value_of(example, index);
        if (variable.empty() || !step.got || !step.got->empty() ||
            example.block.shown_text(statement).contains("Traceback ("))
            return;
        Remark remark = example.remark(statement.first, statement.end,
                                       {"missing_output.after_assignment", {{"name", variable}}});
        remark.proposal = propose({print_after(example, statement, variable)});
        add_unshown(step, std::move(remark), remarks);
    } else if (!example.manners().parses_whole && reads_like_value(example.block.shown_text(statement))) {
        remarks.push_back(example.remark(statement.output, statement.end, {"missing_output.orphan"}));
    }
}

/// A value on its own in a `code-block`, after a blank line.
void check_lone_value(const Example& example, std::size_t index, Remarks& remarks) {
    const Statement& statement = example.block.statements[index];
    const auto next = example.neighbour(statement.end - 1, 1);
    if (!next || statement.shows_output() || example.run.steps[index].has_unshown_output()) return;
    const Line& line = example.block.text[*next];
    const bool is_code = std::ranges::contains(example.block.loose, *next, &examples::LooseCode::first);
    if (line.role == Role::Prose && line.in_code_block && !is_code && reads_like_value(line.text)) {
        remarks.push_back(example.remark(*next, *next + 1, {"missing_output.orphan"}));
    }
}

void check_missing_output(const Example& example, Remarks& remarks) {
    for (std::size_t index = 0; index < example.block.statements.size(); ++index) {
        if (example.block.statements[index].shows_output()) {
            check_orphan(example, index, remarks);
        } else if (example.run.steps[index].has_unshown_output()) {
            check_unshown(example, index, remarks);
        } else {
            check_lone_value(example, index, remarks);
        }
    }
}

}  // namespace

Rule missing_output() {
    return {.name = "missing-output",
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_missing_output>,
            .outranks = {"wrong-output"}};
}

}  // namespace docent::checks::rules
