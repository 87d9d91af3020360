// example-layout: a missing blank line, or output that is out of line with its prompt.
#include <algorithm>

#include <absl/strings/str_split.h>

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

using examples::Line;
using examples::Role;

namespace {

/// Sphinx reads what directly follows a directive as its arguments, and drops the block.
void check_gap(const Example& example, std::size_t header, Remarks& remarks) {
    const Position end = example.block.text[header].span.end;
    remarks.push_back(example.remark(header, header + 1, {"example_layout.no_blank_line"}));
    remarks.back().subject = "blank line above " + example.block.text[header + 1].text;
    remarks.back().proposal = Proposal{{{{end, end}, "\n"}}};
}

int least_indent(std::string_view text) {
    std::size_t least = std::string_view::npos;
    for (const std::string_view line : absl::StrSplit(text, '\n'))
        least = std::min(least, line.find_first_not_of(' '));
    return least == std::string_view::npos ? 0 : static_cast<int>(least);
}

void check_output(const Example& example, const examples::Statement& statement, const examples::Step& step,
                  Remarks& remarks) {
    const examples::Block& block = example.block;
    const std::string shown = block.shown_text(statement);
    const std::string real = step.got.value_or(step.printed);
    const int excess = least_indent(shown) - least_indent(real);
    // Wrong output is replaced as a whole. Unknown output, such as a table, may start with a space or two.
    const bool is_right = !step.got || squeezed(real) == squeezed(shown);
    const bool is_clear =
        !real.empty() || (excess >= examples::kPromptWidth &&
                          excess == block.text[statement.output].indent - block.text[statement.first].indent);
    if (excess <= 0 || !is_right || !is_clear || !statement.has_code) return;

    std::vector<std::optional<Splice>> splices;
    for (std::size_t index = statement.output; index < statement.end; ++index) {
        const int depth = block.text[index].indent - block.text[statement.first].indent - excess;
        splices.push_back(example.set_prefix(
            index, example.margin(statement.first) + std::string(std::max(0, depth), ' ')));
    }
    remarks.push_back(example.remark(statement.output, statement.end, {"example_layout.indented_output"}));
    remarks.back().proposal = propose(splices);
    if (!step.got) remarks.back().severity = Severity::Note;
}

/// Python takes such a space for text, so no runner finds the prompt behind it.
void check_wide_indents(const Example& example, Remarks& remarks) {
    const std::vector<Line>& text = example.block.text;
    const auto first = std::ranges::find_if(text, &Line::wide_indent);
    if (first == text.end()) return;
    const std::size_t index = first - text.begin();
    remarks.push_back(example.remark(index, index + 1, {"example_layout.wide_indent"}));
    remarks.back().severity = Severity::Note;
}

void check_example_layout(const Example& example, Remarks& remarks) {
    check_wide_indents(example, remarks);
    if (!example.block.is_docstring_session()) return;
    const std::vector<Line>& text = example.block.text;
    for (std::size_t index = 0; index + 1 < text.size(); ++index) {
        const Role next = text[index + 1].role;
        if (text[index].role == Role::Header && next != Role::Header && next != Role::Blank &&
            text[index + 1].in_code_block) {
            check_gap(example, index, remarks);
        }
    }
    if (!example.strict()) return;
    for (const auto& [statement, step] : std::views::zip(example.block.statements, example.run.steps)) {
        if (statement.shows_output()) check_output(example, statement, step, remarks);
    }
}

}  // namespace

Rule example_layout() {
    return {.name = "example-layout",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_all_edited<check_example_layout>,
            .outranks = {"wrong-output"}};
}

}  // namespace docent::checks::rules
