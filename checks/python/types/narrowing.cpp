#include "checks/python/types/narrowing.hpp"

#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

using namespace semantic;

bool lies_in(const Node& use, const std::vector<const Node*>& block) {
    return std::ranges::any_of(block, [&](const Node* part) { return part->span.contains(use.span); });
}

/// What `if x`, `if not x`, `if x is None` or `assert x is not None` tells about a later use.
Narrowing after_none_test(const Node& tested, const Node& use) {
    const Node& parent = *tested.parent;
    const bool compares = parent.applies(Op::Is, Op::IsNot) && parent.nodes.back()->is_none();
    const Node& test = compares || parent.op == Op::Not ? parent : tested;
    const bool holds_for_none = &test == &parent && parent.op != Op::IsNot;
    const Node& branch = *test.parent;
    if (test.field != Field::Test) return Narrowing::Compared;
    if (branch.is(Ast::Assert)) return holds_for_none ? Narrowing::Compared : Narrowing::NotNone;
    if (lies_in(use, branch.children(holds_for_none ? Field::Orelse : Field::Body)))
        return Narrowing::NotNone;
    if (!branch.is(Ast::If) || branch.span.contains(use.span)) return Narrowing::Compared;

    const std::vector<const Node*> for_none = branch.children(holds_for_none ? Field::Body : Field::Orelse);
    if (for_none.empty()) return Narrowing::Untested;
    const auto replaces_it = [&](const Node* statement) {
        return statement->is(Ast::Assign) &&
               dotted_name(statement->child(Field::Targets)) == dotted_name(&tested);
    };
    return !falls_through(for_none) || std::ranges::any_of(for_none, replaces_it) ? Narrowing::NotNone
                                                                                  : Narrowing::Compared;
}

Narrowing narrowing_by(const Node& tested, const Node& use) {
    const Node* call = call_taking(tested);
    if ((call != nullptr && callee(*call) != "len") || tested.field == Field::Subject)
        return Narrowing::ByItsClass;
    if (&tested != &use) return after_none_test(tested, use);
    const bool has_fallback = use.parent->op == Op::Or && use.parent->nodes.back() != &use;
    return has_fallback ? Narrowing::NotNone : Narrowing::Compared;
}

}  // namespace

Narrowing narrowing_at(const Node& use, const std::vector<const Node*>& uses) {
    Narrowing most = Narrowing::Untested;
    for (const Node* other : uses) {
        // The test of `a if b else c` comes first, but is written second.
        const Node* choice = other;
        while (choice->parent != nullptr && choice->field != Field::Test) choice = choice->parent;
        const bool is_earlier = other->span.begin <= use.span.begin ||
                                (choice->parent != nullptr && choice->parent->span.contains(use.span) &&
                                 choice->parent->is(Ast::IfExp)) ||
                                other->span.begin.line == use.span.begin.line;
        if (is_earlier && is_tested(*other)) most = std::max(most, narrowing_by(*other, use));
    }
    return most;
}

}  // namespace docent::checks::evidence
