// missing-directive: an example does not say what it needs, or says so in a way that no runner reads.
#include <algorithm>

#include <absl/strings/ascii.h>

#include "checks/examples/statements.hpp"
#include "checks/rules/examples/capabilities.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

using examples::Directive;
using examples::requires_directive;

namespace {

Capabilities used_by(std::string_view code) {
    for (const KnownCapability& known : known_capabilities()) {
        if (RE2::PartialMatch(code, known.in_code)) return {known.name};
    }
    return {};
}

/// What an example that raised was lacking: a variable that it looked for, or what its error or code names.
Capabilities lacked_by(const Example& example, const examples::Stop& stop, const std::string& code) {
    const examples::Exception& error = stop.error;
    const bool is_a_slip = std::ranges::any_of(
        std::array{"NameError", "TypeError", "AttributeError", "ImportError", "SyntaxError"},
        [&](const char* kind) { return error.type == kind; });
    if (stop.kind != examples::Stop::Kind::Raised || is_a_slip) return {};
    const Capabilities siblings = required_by_siblings(example);
    for (const std::string& name : example.run.unset_variables) {
        const bool known = std::ranges::contains(known_capabilities(), name, &KnownCapability::name);
        const bool named = RE2::PartialMatch(error.text, RE2("(?i)\\b" + RE2::QuoteMeta(name) + "\\b"));
        if (known || std::ranges::contains(siblings, name) || (named && name == absl::AsciiStrToUpper(name)))
            return {name};
    }
    const Capabilities used = used_by(code);
    return used.empty() ? mentioned_in(error.text, example) : used;
}

void check_old_comments(const Example& example, Remarks& remarks) {
    for (std::size_t index = 0; index < example.block.text.size(); ++index) {
        const examples::Line& line = example.block.text[index];
        const bool unprompted =
            line.role == examples::Role::Prose && line.in_code_block && !example.block.statements.empty();
        const Capabilities needs = examples::old_requirements(unprompted ? line.text : line.comment_text());
        if (needs.empty()) continue;
        const std::string directive = "# doctest: " + requires_directive(needs);
        remarks.push_back(
            example.remark(index, index + 1, {"missing_directive.old_comment", {{"directive", directive}}}));
        if (unprompted || line.code.starts_with('#'))
            remarks.back().proposal = Proposal{{{line.span, ">>> " + directive}}};
    }
}

void check_needs(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    for (std::size_t index = 0; index < block.statements.size(); ++index) {
        const examples::Statement& statement = block.statements[index];
        const auto guards = [&](const Directive& each) {
            return each.line < statement.output && (each.name == "REQUIRES" || each.name == "SKIP");
        };
        Capabilities needs;
        const Node* node = example.node_of(index);
        if (example.stopped_at(index)) {
            needs = lacked_by(example, *example.run.stop, block.source_text(statement));
        } else if (example.run.state == examples::Run::State::NotChecked && node != nullptr &&
                   !example.run.steps[index].ran && find_all(*node, Ast::If).empty() &&
                   find_all(*node, Ast::IfExp).empty() && std::ranges::none_of(block.directives, guards)) {
            needs = used_by(example.code()->source(*node));
        }
        std::erase_if(needs, [&](const std::string& name) {
            return std::ranges::any_of(block.directives, [&](const Directive& each) {
                return guards(each) && each.argument.value_or("").contains(name);
            });
        });
        if (needs.empty()) continue;
        const std::string directive = "# doctest: " + requires_directive(needs);
        Message message{"missing_directive.needs", {{"capability", needs.front()}, {"directive", directive}}};
        if (example.stopped_at(index))
            message.excerpts = {excerpt("examples.label.traceback", example.run.stop->error.text)};
        remarks.push_back(example.remark(statement.first, statement.output, std::move(message)));
        remarks.back().proposal =
            propose({example.insert_statement(block.statements.front().first, directive)});
        return;
    }
}

void check_missing_directive(const Example& example, Remarks& remarks) {
    if (!example.allows_requires()) return;
    const std::size_t before = remarks.size();
    check_old_comments(example, remarks);
    if (remarks.size() == before) check_needs(example, remarks);
}

}  // namespace

Rule missing_directive() {
    return {.name = "missing-directive",
            .severity = Severity::Error,
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_missing_directive>,
            .outranks = {"example-raises", "comment-spacing"}};
}

}  // namespace docent::checks::rules
