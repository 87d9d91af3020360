// example-fails-mypy: an example that the change wrote, or broke, does not type-check.
#include <algorithm>

#include "checks/rules/typing/confirmation.hpp"
#include "checks/rules/typing/credibility.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using examples::Block;
using rules::Remark;

/// An example may misuse a function to show the exception.
bool is_meant_to_fail(const Block& block, const Diagnostic& error) {
    const examples::Statement& statement = block.statements[block.statement_at(error.span.begin)];
    return block.shown_text(statement).contains("Traceback (") || expects_failure(*block.code, error);
}

/// A `typed` example fails for any error. Otherwise an example is a session at the prompt, which
/// may reuse variables, and get names from the project's test set-up.
bool counts(const Block& block, const Diagnostic& error, const Checked& checked, bool typed) {
    if (error.is_about_ignore() || is_side_effect(error, *block.code, checked)) return false;
    if (typed) return true;
    return error.kind != Diagnostic::Kind::UndefinedName && error.kind != Diagnostic::Kind::EarlyUse &&
           error.kind != Diagnostic::Kind::BareGeneric && !is_pedantic(error, *block.code) &&
           !repeats_pedantry(error, *block.code, checked) && !is_meant_to_fail(block, error);
}

/// The changed annotation behind an untouched example's failure: its owner's, else one the error quotes.
std::optional<LineRange> cause_of(const ChangedFile& file, const Block& block, const Diagnostic& error) {
    const std::vector<Site> sites = changed_sites(file);
    auto site = std::ranges::find(sites, block.owner, &Site::owner);
    if (site == sites.end()) {
        site = std::ranges::find_if(sites,
                                    [&](const Site& each) { return error.cites(each.owner->node->name()); });
    }
    return site == sites.end() ? std::nullopt : std::optional(site->lines());
}

/// One remark, on the first error: the later ones in an example mostly follow from it.
Remark remark_on(const ChangedFile& file, const Block& block, const std::vector<Diagnostic>& errors) {
    constexpr std::size_t kMaxQuoted = 5;
    const Diagnostic& first = errors.front();
    const examples::Statement& statement = block.statements[block.statement_at(first.span.begin)];
    const int line = block.origin(first.span.begin).line;
    std::string words;
    for (const Diagnostic& error : errors | std::views::take(kMaxQuoted)) {
        words += fmt::format("{}:{}: {}\n", block.path, block.origin(error.span.begin).line, error.text());
    }
    return {.path = block.path,
            .lines = {line, std::clamp(block.origin(first.span.end).line, line, line + 3)},
            .subject = block.source_text(statement),
            .message = {block.edited ? "example_fails_mypy.edited" : "example_fails_mypy.untouched",
                        {{"code", first.code}},
                        {quotation(first, words)}},
            .cause = block.edited ? std::nullopt : cause_of(file, block, first)};
}

std::vector<Remark> check_example_fails_mypy(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    const bool typed = values_of(facts.change.settings.preset).typed_examples;
    for (const auto& [index, checked] : facts.typing.examples) {
        const Block& block = facts.catalogue.blocks[index];
        if ((typed && !block.under_examples) || checked.scrutiny == Scrutiny::Impaired) continue;
        std::vector<Diagnostic> errors = checked.errors;
        std::erase_if(errors, [&](const Diagnostic& error) {
            return !error.is_new || !counts(block, error, checked, typed);
        });
        std::ranges::stable_sort(errors, {}, &Diagnostic::span);
        if (errors.empty()) continue;
        remarks.push_back(remark_on(*facts.change.find(block.path), block, errors));
        if (checked.scrutiny == Scrutiny::StandIn) remarks.back().severity = Severity::Note;
    }
    return remarks;
}

}  // namespace

rules::Rule example_fails_mypy() {
    return {.name = "example-fails-mypy",
            .severity = Severity::Error,
            .needs = {Need::ExampleTypes},
            .check = check_example_fails_mypy};
}

}  // namespace docent::checks::typing
