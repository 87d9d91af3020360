// missing-prompt: code in an example that lacks `>>>` or `...`, and so never runs.
#include <algorithm>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "checks/examples/scanner.hpp"
#include "checks/examples/statements.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/rules/examples/example.hpp"
#include "checks/rules/examples/output_comment.hpp"

namespace docent::checks::rules {

using examples::Block;
using examples::Line;
using examples::LooseCode;
using examples::Role;
using examples::Statement;
using Splices = std::vector<std::optional<Splice>>;

namespace {

std::string indentation_of(std::string_view code) {
    return std::string(code.substr(0, code.find_first_not_of(' ')));
}

/// Shows what each statement of a converted block printed, in place of a comment that held it.
/// Returns the lines that this replaces.
std::set<std::size_t> add_real_output(const Example& converted, Splices& splices) {
    std::set<std::size_t> replaced;
    for (const auto& [statement, step] : std::views::zip(converted.block.statements, converted.run.steps)) {
        if (!step.has_unshown_output() || step.varies ||
            !converted.show_output(statement, statement.end, step.printed))
            continue;
        const OutputComment comment =
            find_output_comment(converted.block, statement, step.printed)
                .value_or(OutputComment{.first = statement.output, .end = statement.end});
        splices.append_range(replace_comment(converted, statement, comment, step.printed));
        for (std::size_t line = comment.first; line < comment.end; ++line) replaced.insert(line);
    }
    return replaced;
}

std::optional<Proposal> conversion(const Example& example, std::size_t first) {
    const Block& prompted = *example.block.prompted;
    const examples::Run* run = example.facts.examples.run_of(prompted);
    if (run == nullptr) return std::nullopt;
    Splices splices;
    const std::set<std::size_t> replaced =
        add_real_output({example.facts, example.file, prompted, *run}, splices);
    for (std::size_t index = first; index < prompted.text.size(); ++index) {
        const Line& line = prompted.text[index];
        const Line& old = example.block.text[index];
        if (!line.is_source() || replaced.contains(index)) continue;
        const std::string prompt = line.text.substr(0, examples::kPromptWidth);
        splices.push_back(
            example.set_prefix(index, example.margin(first) + prompt + indentation_of(line.code)));
        if (!examples::old_requirements(old.text).empty()) splices.emplace_back(Splice{old.span, line.code});
    }
    return propose(splices);
}

/// A block of such statements shows how to write something, and would check nothing if it ran.
bool only_defines(const Node* statement) {
    return statement->is_function() || statement->is(Ast::ClassDef) ||
           statement->is(Ast::Import, Ast::ImportFrom);
}

void check_unconverted(const Example& example, Remarks& remarks) {
    const Block& block = example.block;
    const bool required = example.conventions().code_blocks_only;
    if (!block.prompted || (block.prompted->code->error() && !required)) return;
    const std::size_t first = block.prompted->statements.front().first;
    Remark remark = example.remark(first, block.text.size(), {"missing_prompt.block"});
    remark.subject = "code-block " + block.name;
    remark.proposal = conversion(example, first);
    // Plain code blocks are ordinary documentation, unless the file's other ones have prompts.
    const bool is_custom = std::ranges::any_of(example.facts.catalogue.blocks, [&](const Block& other) {
        return other.path == block.path && !other.statements.empty() &&
               other.text[other.statements.front().first].in_code_block;
    });
    const bool is_sketch = std::ranges::all_of(block.prompted->code->root().nodes, only_defines);
    if (!required && (is_sketch || (!example.strict() && !is_custom))) remark.severity = Severity::Note;
    remarks.push_back(std::move(remark));
}

/// Tells a call such as `gate.admit()` from a repr such as `Point(x=1)`.
bool is_repr(const Example& example, std::string_view text) {
    static const RE2 call(R"(^((\w+)[\w.]*)\()");
    static const RE2 constructor(
        R"((?:.*\.)?(?:[A-Z]\w*|array|tensor|matrix|(?:u?int|float|complex|bool|str)_?\d*|date(?:time)?(?:64)?|time(?:delta)?(?:64)?|deque|defaultdict))");
    std::string callee;
    std::string head;
    if (!RE2::PartialMatch(text, call, &callee, &head) || callee == "print") return false;
    const bool known = semantic::all_bindings(example.block.code->root()).contains(head) ||
                       semantic::own_bindings(example.file.head->root()).contains(head);
    return !known || RE2::FullMatch(callee, constructor);
}

/// Whether lines in the place of output are code: the statement above does not print them.
bool is_code_in_output(const Example& example, LooseCode loose, std::size_t index) {
    const Statement& statement = example.block.statements[index];
    const examples::Step& step = example.run.steps[index];
    std::string above;
    for (const Line& line : example.block.slice(statement.output, loose.first)) above += squeezed(line.text);
    if (step.ran) return step.got && squeezed(*step.got) == above;
    const Node* node = example.node_of(index);
    const bool prints_nothing = !statement.has_code || (node != nullptr && !node->is(Ast::Expr) &&
                                                        node->child(Field::Body) == nullptr);
    return above.empty() && prints_nothing;
}

/// Whether prose is code that was meant to run. Outside a `code-block` it must adjoin the example.
bool is_code_in_prose(const Example& example, LooseCode loose, std::size_t index) {
    static const RE2 acts(R"(^(?:import |from |assert |[^A-Z].*\())");
    const std::vector<Line>& text = example.block.text;
    const Line& line = text[loose.first];
    if (example.run.steps[index].printed.contains(line.text)) return false;
    if (line.in_code_block) return true;
    const auto above = example.neighbour(loose.first, -1);
    const auto below = example.neighbour(loose.end - 1, 1);
    if (!above || text[*above].text.ends_with("::") || !RE2::PartialMatch(line.text, acts)) return false;
    return text[*above].role != Role::Prose || (below == loose.end && text[*below].role == Role::Prompt);
}

void check_loose(const Example& example, LooseCode loose, Remarks& remarks) {
    const Block& block = example.block;
    const std::size_t index = block.statement_at(loose.first);
    const bool in_output = block.text[loose.first].role == Role::Output;
    if (is_repr(example, block.text[loose.first].text)) return;
    if (!(in_output ? is_code_in_output(example, loose, index) : is_code_in_prose(example, loose, index)))
        return;
    const std::vector<std::string> code = examples::plain_code(block.slice(loose.first, loose.end));
    const std::vector<std::string_view> prompts = examples::prompts_for(code);
    Splices splices;
    for (std::size_t row = 0; row < code.size(); ++row) {
        splices.push_back(example.set_prefix(
            loose.first + row,
            absl::StrCat(example.margin(loose.first), prompts[row], indentation_of(code[row]))));
    }
    remarks.push_back(example.remark(loose.first, loose.end, {"missing_prompt.statement"}));
    remarks.back().proposal = propose(splices);
}

void check_continuations(const Example& example, const Statement& statement, Remarks& remarks) {
    const Block& block = example.block;
    // xdoctest runs some such lines, and has a rule of its own for those inside a string.
    const bool passed = example.run.state == examples::Run::State::Passed &&
                        example.run.steps[block.statement_at(statement.first)].ran;
    const std::string source = block.source_text(statement);
    const bool accepted =
        passed && (!example.strict() || source.contains("'''") || source.contains(R"(""")"));
    Splices splices;
    for (std::size_t index = statement.first + 1; index < statement.output; ++index) {
        const Line& line = block.text[index];
        const bool wrong_prompt =
            !example.manners().extended_syntax && has_prompt(line) && example.code() != nullptr;
        if (wrong_prompt || (line.role == Role::Unmarked && !accepted)) {
            splices.push_back(example.set_prefix(
                index, example.margin(statement.first) + "... " + indentation_of(line.code)));
        }
    }
    const Line& first = block.text[statement.first];
    const bool cramped = first.text.size() >= examples::kPromptWidth && !first.text.starts_with(">>> ");
    if (cramped)
        splices.push_back(example.set_prefix(statement.first, example.margin(statement.first) + ">>> "));
    if (splices.empty()) return;
    const char* key = cramped  ? "missing_prompt.space"
                      : passed ? "missing_prompt.unmarked"
                               : "missing_prompt.continuation";
    remarks.push_back(example.remark(statement.first, statement.output, {key}));
    remarks.back().proposal = propose(splices);
    if (passed) remarks.back().severity = Severity::Note;
}

void check_missing_prompt(const Example& example, Remarks& remarks) {
    check_unconverted(example, remarks);
    for (const Statement& statement : example.block.statements)
        check_continuations(example, statement, remarks);
    for (const LooseCode loose : example.block.loose) check_loose(example, loose, remarks);
}

}  // namespace

Rule missing_prompt() {
    return {.name = "missing-prompt",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_missing_prompt>,
            .outranks = {"example-raises", "wrong-output", "missing-output", "example-layout"}};
}

}  // namespace docent::checks::rules
