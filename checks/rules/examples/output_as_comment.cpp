// output-as-comment: a result stands in a comment, which no runner compares.
#include "checks/rules/examples/example.hpp"
#include "checks/rules/examples/output_comment.hpp"

namespace docent::checks::rules {

using examples::Statement;
using examples::Step;

namespace {

bool is_plain_value(const Node* statement) {
    return statement != nullptr && statement->is(Ast::Expr) && !statement->child(Field::Value)->is(Ast::Call);
}

void check_output_as_comment(const Example& example, Remarks& remarks) {
    for (std::size_t index = 0; index < example.block.statements.size(); ++index) {
        const Statement& statement = example.block.statements[index];
        const Step& step = example.run.steps[index];
        // A comment directly below a statement, with no prompt, is taken for its output.
        const bool shows_comment =
            step.got && example.block.shown_text(statement).starts_with('#') && !step.got->starts_with('#');
        if (!statement.has_code || step.varies || example.stopped_at(index)) continue;
        if ((statement.shows_output() || step.compared) && !shows_comment) continue;
        const auto comment = find_output_comment(example.block, statement, step.printed);
        if (!comment) continue;

        const std::string variable = value_of(example, index);
        const bool prints = step.ran ? !step.printed.empty() : example.calls_print(index);
        const bool is_value = is_plain_value(example.node_of(index));
        // Beside an assignment, a list of numbers is more often a shape than a value.
        if (!prints && !is_value && (variable.empty() || comment->trailing)) continue;
        Remark remark = example.remark(statement.first, comment->end, {"output_as_comment.comment"});
        auto splices = replace_comment(example, statement, *comment,
                                       step.printed.empty() ? comment->text : step.printed);
        if (!prints && !is_value) splices.emplace_back(print_after(example, statement, variable));
        remark.proposal = propose(splices);
        if (remark.proposal) add_unshown(step, std::move(remark), remarks);
    }
}

}  // namespace

Rule output_as_comment() {
    return {.name = "output-as-comment",
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_output_as_comment>,
            .outranks = {"wrong-output", "missing-output", "comment-spacing"}};
}

}  // namespace docent::checks::rules
