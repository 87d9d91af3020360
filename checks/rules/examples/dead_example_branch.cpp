// dead-example-branch: an assert or a print that the example never reaches.
#include <algorithm>

#include <re2/re2.h>

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {
namespace {

/// A branch of an `if` or a `match`, an `except` clause, or the body of a loop.
struct Branch {
    const Node* owner = nullptr;
    const Node* condition = nullptr;
    std::vector<const Node*> body;
};

std::vector<Branch> branches_of(const Node& node, bool strict) {
    // Outside a campaign, a handler mostly shows what the reader should be ready for.
    if (node.is(Ast::ExceptHandler) && strict) return {{&node, node.parent, node.children(Field::Body)}};
    if (node.is(Ast::For)) return {{&node, node.child(Field::Iter), node.children(Field::Body)}};
    if (node.is(Ast::While)) return {{&node, node.child(Field::Test), node.children(Field::Body)}};
    if (node.is(Ast::MatchCase))
        return {{&node, node.parent->child(Field::Subject), node.children(Field::Body)}};
    if (!node.is(Ast::If)) return {};
    std::vector<Branch> branches = {{&node, node.child(Field::Test), node.children(Field::Body)}};
    const std::vector<const Node*> otherwise = node.children(Field::Orelse);
    const bool is_elif = otherwise.size() == 1 && otherwise.front()->is(Ast::If);
    if (!otherwise.empty() && !is_elif) branches.push_back({nullptr, node.child(Field::Test), otherwise});
    return branches;
}

/// Whether a statement makes a claim that nobody checks unless it runs. `assert False` is meant not to.
bool makes_claim(const Node& statement, bool prints_count) {
    if (statement.is(Ast::Assert)) return !statement.child(Field::Test)->is(Ast::Constant);
    const Node* call = statement.is(Ast::Expr) ? statement.child(Field::Value) : nullptr;
    return prints_count && call != nullptr && call->is(Ast::Call) &&
           dotted_name(call->child(Field::Func)) == "print";
}

/// Whether the example assigns a name from something that it asked the machine.
bool comes_from_machine(const Module& code, std::string_view name) {
    return std::ranges::any_of(find_all(code.root(), Ast::Assign), [&](const Node* assignment) {
        return dotted_name(assignment->child(Field::Targets)) == name &&
               asks_about_machine(code.source(*assignment));
    });
}

/// Whether another machine, or another run, could take the branch.
bool depends_on_circumstance(const Module& code, const Branch& branch) {
    // Module-level switches and registries say what is installed.
    static const RE2 a_switch(
        R"(__name__|ImportError|NotFoundError|exists|verbose|debug|\bha(?:s|ve)_|\b(?:HAS|HAVE|USE)_|\b_[A-Z]{2})");
    static const RE2 chance(R"((?i)rand|shuffle|\btime\b)");
    const std::string& all = code.text().str();
    const std::string_view condition = code.source(*branch.condition);
    return asks_about_machine(condition) || RE2::PartialMatch(condition, a_switch) ||
           std::ranges::any_of(find_all(*branch.condition, Ast::Name),
                               [&](const Node* name) { return comes_from_machine(code, name->id()); }) ||
           std::ranges::any_of(branch.body,
                               [](const Node* each) { return each->is(Ast::Import, Ast::ImportFrom); }) ||
           (RE2::PartialMatch(all, chance) && !all.contains("seed"));
}

void check_dead_example_branch(const Example& example, Remarks& remarks) {
    const examples::Block& block = example.block;
    if (example.code() == nullptr || !example.run.traced || example.run.state != examples::Run::State::Passed)
        return;
    const auto ran = [&](const Node* node) {
        const auto first = example.run.traced->lower_bound(block.line_at(node->span.begin));
        return first != example.run.traced->end() && *first <= block.line_at(node->span.end);
    };
    for (const Node* top : example.code()->root().children(Field::Body)) {
        // Where output is shown, a print in the other branch is how an example illustrates a choice.
        const bool prints_count =
            example.strict() || !block.statements[block.statement_at(top->span.begin)].shows_output();
        // A lone `if` is mostly a guard, which is meant to be passed by.
        if (!example.strict() && top->is(Ast::If) && top->child(Field::Orelse) == nullptr) continue;
        std::vector<Branch> dead;
        walk(*top, [&](const Node& node) {
            if (node.is_function() &&
                (!example.strict() || std::ranges::none_of(node.children(Field::Body), ran)))
                return false;
            for (const Branch& branch : branches_of(node, example.strict())) {
                if (depends_on_circumstance(*example.code(), branch)) return false;
                const auto claims = [&](const Node* statement) {
                    return makes_claim(*statement, prints_count);
                };
                const bool reached = ran(top) && std::ranges::none_of(branch.body, ran);
                if (reached && std::ranges::any_of(branch.body, claims)) dead.push_back(branch);
            }
            return true;
        });
        if (dead.empty()) continue;
        const Branch& first = dead.front();
        const std::size_t body = block.line_at(first.body.front()->span.begin);
        const std::size_t header = first.owner != nullptr ? block.line_at(first.owner->span.begin) : body - 1;
        remarks.push_back(
            example.remark(header, block.line_at(first.body.back()->span.end) + 1,
                           {"dead_branch.never_runs", {{"count", std::to_string(dead.size())}}}));
    }
}

}  // namespace

Rule dead_example_branch() {
    return {.name = "dead-example-branch",
            .in_default_preset = true,
            .needs = {Need::ExampleRuns},
            .check = on_edited<check_dead_example_branch>};
}

}  // namespace docent::checks::rules
