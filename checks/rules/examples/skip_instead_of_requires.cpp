// skip-instead-of-requires: a SKIP whose reason is missing, or is only what a machine lacks.
#include <algorithm>

#include "checks/examples/statements.hpp"
#include "checks/rules/examples/capabilities.hpp"
#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

using examples::Directive;
using examples::requires_directive;

namespace {

std::optional<Proposal> require_instead(const Example& example, const Directive& skip,
                                        const Capabilities& needs) {
    // xdoctest rejects REQUIRES at the end of a statement.
    if (!skip.standalone || needs.empty()) return std::nullopt;
    const std::string directive = requires_directive(needs);
    Proposal proposal{{{skip.span, directive}}};
    const auto ends_it = [&](const Directive& each) {
        return each.name == "SKIP" && !each.on && each.line > skip.line;
    };
    const auto end = std::ranges::find_if(example.block.directives, ends_it);
    if (end != example.block.directives.end())
        proposal.splices.push_back({end->span, "-" + directive.substr(1)});
    return proposal;
}

void check_skip_instead_of_requires(const Example& example, Remarks& remarks) {
    static const RE2 vacuous(
        R"((?i)\W*(?:(?:the|this|it|code|example|here|is|has|an?|for|now|some|will|always|does(?: ?n[o']t)?|do ?n[o']t|can(?: ?n[o']t|'t)|not|to|be|)"
        R"(work(?:s|ing)?|run(?:nable)?|pass|wrong|errors?|raises?|fail\w*|broken|bugs?|skip\w*|todo|fixme|fix|later|temp\w*|unknown|)"
        R"(reason|problems?|issues?|tests?|n/?a|有问题|报错|跳过|无法运行)[\s[:punct:]]*)+)");
    // "Results differ on a GPU" names one, but having one would not help.
    static const RE2 other_cause(
        R"((?i)differ|random|determinis|precision|slow|flaky|unsupported|not support|(?:fails?|crash\w*|broken|work) on|bug|download|network)");
    if (!example.allows_requires()) return;
    for (const Directive& skip : example.block.directives) {
        if (skip.name != "SKIP" || !skip.on) continue;
        std::string reason = skip.argument.value_or("");
        std::erase_if(reason, [](char byte) { return byte == '"'; });
        const bool empty = squeezed(reason).empty() || squeezed(reason) == "''";
        Capabilities needs =
            RE2::PartialMatch(reason, other_cause) ? Capabilities() : mentioned_in(reason, example);
        const char* key = "skip.names_capability";
        if (empty || (needs.empty() && RE2::FullMatch(reason, vacuous))) {
            needs = required_by_siblings(example);
            needs.resize(std::min<std::size_t>(needs.size(), skip.standalone ? 1 : 0));
            key = needs.empty() ? "skip.no_reason" : "skip.sibling_requires";
        }
        if (needs.empty() && !empty) continue;
        Remark remark = example.remark(skip.line, skip.line + 1,
                                       {key, {{"directive", "# doctest: " + requires_directive(needs)}}});
        if (example.block.text[skip.line].verbatim) remark.proposal = require_instead(example, skip, needs);
        if (empty && example.conventions().bad_statements) remark.severity = Severity::Error;
        remarks.push_back(std::move(remark));
    }
}

}  // namespace

Rule skip_instead_of_requires() {
    return {.name = "skip-instead-of-requires", .check = on_edited<check_skip_instead_of_requires>};
}

}  // namespace docent::checks::rules
