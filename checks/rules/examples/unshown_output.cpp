// Output that no runner compares: missing-output and output-as-comment.
#include <algorithm>

#include <fmt/format.h>

#include "checks/rules/examples/checks.hpp"
#include "checks/rules/examples/output_comment.hpp"

namespace docent::checks::rules {

using examples::Line;
using examples::Role;
using examples::Statement;
using examples::Step;

namespace {

/// It takes the place of a wrong-output remark where the project's runner fails on it.
void add(const Step& step, Remark remark, Remarks& remarks) {
    if (step.got) remark.severity = Severity::Error;
    remarks.push_back(std::move(remark));
}

/// The variable that a statement assigns, or the attribute or item that it is.
std::string value_of(const Example& example, std::size_t index) {
    const Node* node = example.node_of(index);
    if (node == nullptr) return "";
    return dotted_name(node->is(Ast::Assign)      ? node->child(Field::Targets)
                       : node->is(Ast::AnnAssign) ? node->child(Field::Target)
                                                  : nullptr);
}

bool is_plain_value(const Node* statement) {
    return statement != nullptr && statement->is(Ast::Expr) && !statement->child(Field::Value)->is(Ast::Call);
}

/// Puts `print(variable)` between an assignment and the output below it.
Splice print_after(const Example& example, const Statement& statement, const std::string& variable) {
    const Position end = example.block.text[statement.output - 1].span.end;
    return {{end, end}, fmt::format("\n{}>>> print({})", example.margin(statement.first), variable)};
}

/// The end of the lines below a statement that are its output, though the runner does not take them for it:
/// they come after a blank line or a comment, further left than the prompt, or behind a prompt.
std::optional<std::size_t> stranded_output(const Example& example, const Statement& statement,
                                           std::string_view printed) {
    const std::string wanted = squeezed(printed);
    std::string seen;
    for (std::size_t index = statement.output; index < example.block.text.size(); ++index) {
        const Line& line = example.block.text[index];
        seen += squeezed(line.is_source() ? line.code : line.text);
        if (seen == wanted) return index + 1;
        if (!wanted.starts_with(seen)) break;
    }
    return std::nullopt;
}

void check_unshown(const Example& example, std::size_t index, Remarks& remarks) {
    const Statement& statement = example.block.statements[index];
    const Step& step = example.run.steps[index];
    // Only the standard library's runner shows a bare value; anything else without a print is a log.
    const Node* node = example.node_of(index);
    const bool shows_value =
        example.block.dialect == Dialect::Doctest && node != nullptr && node->is(Ast::Expr);
    if (step.varies || example.stopped_at(index) || !(example.calls_print(index) || shows_value)) return;
    if (asks_about_machine(example.block.source_text(statement))) return;
    const auto stranded = stranded_output(example, statement, step.printed);
    const auto splice = example.show_output(statement, stranded.value_or(statement.end), step.printed);
    if (!splice) return;
    Message message{stranded ? "missing_output.stranded" : "missing_output.unshown",
                    {},
                    {excerpt("examples.label.real", step.printed)}};
    Remark remark = example.remark(statement.first, stranded.value_or(statement.end), std::move(message));
    remark.proposal = propose({splice});
    add(step, std::move(remark), remarks);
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
        add(step, std::move(remark), remarks);
    } else if (example.block.dialect == Dialect::Doctest &&
               reads_like_value(example.block.shown_text(statement))) {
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

}  // namespace

void missing_output(const Example& example, Remarks& remarks) {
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

void output_as_comment(const Example& example, Remarks& remarks) {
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
        if (remark.proposal) add(step, std::move(remark), remarks);
    }
}

}  // namespace docent::checks::rules
