// Saying what an example needs: missing-directive and skip-instead-of-requires.
#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <re2/re2.h>

#include "checks/examples/statements.hpp"
#include "checks/rules/examples/checks.hpp"

namespace docent::checks::rules {

using examples::Directive;
using examples::requires_directive;
using Capabilities = std::vector<std::string>;

namespace {

struct KnownCapability {
    std::string name;
    RE2 in_words;
    RE2 in_code;
};

std::span<const KnownCapability> known_capabilities() {
    static const std::array<KnownCapability, 5> known = {{
        {"DISTRIBUTED", R"((?i)distributed|multi(?:ple)?[- ]?(?:card|gpu|node|device)s?|分布式|多卡)",
         R"(\b(?:init_parallel_env|init_process_group|fleet\.init)\()"},
        {"GPU", R"((?i)(?:^|[^a-z])(?:gpus?|cuda|cudnn|graphics card)(?:$|[^a-z])|显卡)",
         R"(\bCUDA(?:Pinned)?Place\(|\.cuda\(\)|(?:set_device\(|device=)['"](?:gpu|cuda))"},
        {"XPU", R"((?i)(?:^|[^a-z])xpu)", R"(\bXPUPlace\(|set_device\(['"]xpu)"},
        {"IPU", R"((?i)(?:^|[^a-z])ipu(?:$|[^a-z]))", R"(\bIPUPlace\()"},
        {"CUSTOM_DEVICE", R"((?i)custom[ _]?device)", R"(\bCustomPlace\()"},
    }};
    return known;
}

/// What the file's other examples require, the most common first.
Capabilities required_by_siblings(const Example& example) {
    static const RE2 variable(R"(env:\s*(\w+))");
    std::map<std::string, int> counts;
    for (const examples::Block& other : example.facts.catalogue.blocks) {
        if (other.path != example.block.path) continue;
        for (const Directive& directive : other.directives) {
            std::string_view rest =
                directive.name == "REQUIRES" && directive.argument ? *directive.argument : std::string_view();
            for (std::string name; RE2::FindAndConsume(&rest, variable, &name);) ++counts[name];
        }
    }
    Capabilities names(std::from_range, std::views::keys(counts));
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts.at(name); });
    return names;
}

/// The capabilities that a sentence mentions.
Capabilities mentioned_in(std::string_view words, const Example& example) {
    Capabilities names;
    for (const KnownCapability& known : known_capabilities()) {
        if (RE2::PartialMatch(words, known.in_words)) names.push_back(known.name);
    }
    if (!names.empty()) return names;
    for (const std::string& name : required_by_siblings(example)) {
        if (RE2::PartialMatch(words, RE2("(?i)\\b" + name + "s?\\b"))) names.push_back(name);
    }
    return names;
}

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

}  // namespace

void missing_directive(const Example& example, Remarks& remarks) {
    if (!example.allows_requires()) return;
    const std::size_t before = remarks.size();
    check_old_comments(example, remarks);
    if (remarks.size() == before) check_needs(example, remarks);
}

void skip_instead_of_requires(const Example& example, Remarks& remarks) {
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

}  // namespace docent::checks::rules
