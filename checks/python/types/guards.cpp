#include "checks/python/types/guards.hpp"

#include <algorithm>
#include <span>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

using namespace semantic;

using Block = std::vector<const Node*>;

void merge(Guard& into, const Guard& other) {
    if (into.test == nullptr) into.test = other.test;
    into.options.append_range(other.options);
    into.collections.append_range(other.collections);
    into.none |= other.none;
}

bool admits_only_none(const Guard& guard) {
    return guard.options.empty() && guard.collections.empty();
}

class GuardReader {
public:
    GuardReader(const Definition& function, std::string_view name, bool of_classes)
        : name_(name), of_classes_(of_classes), setter_(is_setter(function)) {}

    [[nodiscard]] std::optional<Guard> in_block(const Block& block) const {
        Guard handled;  // What earlier branches have dealt with.
        for (const Node* statement : block) {
            std::optional<Guard> found;
            if (statement->is(Ast::Raise) && !admits_only_none(handled)) return handled;
            if (statement->is(Ast::Assert)) found = when(*statement->child(Field::Test), true);
            if (statement->is(Ast::If)) found = in_branches(*statement, statement == block.back());
            if (statement->is(Ast::Match)) found = in_match(*statement);
            if (found && !admits_only_none(*found)) {
                merge(*found, handled);
                return found;
            }
            if (const auto special = special_case(*statement)) {
                merge(handled, *special);
            } else if (may_let_others_pass(*statement)) {
                break;
            }
        }
        return std::nullopt;
    }

private:
    /// What the parameter must be for the condition to have that outcome.
    [[nodiscard]] std::optional<Guard> when(const Node& test, bool outcome) const {
        if (test.is(Ast::UnaryOp) && test.op == Op::Not) return when(*test.child(Field::Operand), !outcome);
        if (test.is(Ast::Compare)) return when_compared(test, outcome);
        if (test.is(Ast::BoolOp)) return when_combined(test, outcome);
        const auto arguments = test.children(Field::Args);
        if (of_classes_ && outcome && callee(test) == "isinstance" && arguments.size() == 2 &&
            is_name(arguments[0], name_)) {
            return Guard{.test = &test, .options = {arguments[1]}};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Guard> when_combined(const Node& test, bool outcome) const {
        const bool all_hold = (test.op == Op::And) == outcome;
        Guard any;
        for (const Node* operand : test.nodes) {
            auto part = when(*operand, outcome);
            if (all_hold ? part.has_value() : !part) return part;
            if (part) merge(any, *part);
        }
        return all_hold ? std::nullopt : std::optional(any);
    }

    [[nodiscard]] std::optional<Guard> when_compared(const Node& test, bool outcome) const {
        if (!(outcome ? test.applies(Op::Is, Op::Eq, Op::In) : test.applies(Op::IsNot, Op::NotEq, Op::NotIn)))
            return std::nullopt;
        const Node* left = test.child(Field::Left);
        const Node* right = test.nodes.back();
        if (is_name(left, name_) && right->is_none()) return Guard{.none = true};
        if (of_classes_) left = callee(*left) == "type" ? left->child(Field::Args) : nullptr;
        if (!is_name(left, name_)) return std::nullopt;
        if (test.applies(Op::In, Op::NotIn) && !of_classes_)
            return Guard{.test = &test, .collections = {right}};
        return Guard{.test = &test, .options = {right}};
    }

    [[nodiscard]] bool refuses(const Block& block) const {
        if (block.empty()) return false;
        // A class that is not supported yet may be part of the interface all the same.
        if (of_classes_ && !mentions(*block.back(), "NotImplementedError").empty()) return false;
        if (block.back()->is(Ast::Raise)) return std::ranges::none_of(block, has_return);
        return setter_ && std::ranges::all_of(block, [](const Node* statement) {
                   return statement->is(Ast::Return) ||
                          (statement->is(Ast::Expr) && one_of(callee(*statement->child(Field::Value)),
                                                              {"print", "warn", "warning", "error", "info"}));
               });
    }

    [[nodiscard]] std::optional<Guard> in_branches(const Node& branch, bool is_last) const {
        const Node& test = *branch.child(Field::Test);
        const Block body = branch.children(Field::Body);
        const Block otherwise = branch.children(Field::Orelse);
        if (refuses(body)) {
            if (auto guard = when(test, false)) return guard;
            return in_block(otherwise);
        }
        if (const auto skipped = when(test, false); skipped && admits_only_none(*skipped)) {
            auto guard = in_block(body);
            if (guard) guard->none = true;
            return guard;
        }
        auto guard = when(test, true);
        const bool ignores_others =
            setter_ && of_classes_ && is_last && otherwise.empty() && is_whole_body(branch);
        if (!guard || ignores_others || refuses(otherwise)) return guard;
        const bool is_elif = otherwise.size() == 1 && otherwise.front()->is(Ast::If);
        const auto rest = is_elif ? in_branches(*otherwise.front(), is_last) : in_block(otherwise);
        if (!rest) return std::nullopt;
        merge(*guard, *rest);
        return guard;
    }

    [[nodiscard]] std::optional<Guard> in_match(const Node& match) const {
        const Block cases = match.children(Field::Cases);
        if (of_classes_ || !is_name(match.child(Field::Subject), name_) ||
            !cases.back()->child(Field::Pattern)->is(Ast::MatchAs) ||
            !refuses(cases.back()->children(Field::Body))) {
            return std::nullopt;
        }
        Guard guard{.test = match.child(Field::Subject)};
        for (const Node* branch : std::span(cases).first(cases.size() - 1)) {
            const Node* pattern = branch->child(Field::Pattern);
            for (const Node* option : pattern->is(Ast::MatchOr) ? pattern->nodes : Block{pattern}) {
                if (!option->is(Ast::MatchValue)) return std::nullopt;
                guard.options.push_back(option->child(Field::Value));
            }
        }
        return guard;
    }

    /// What `if x is None: ...` or `if x == "a": return ...` takes care of before a later check.
    [[nodiscard]] std::optional<Guard> special_case(const Node& statement) const {
        if (!statement.is(Ast::If) || !may_let_others_pass(statement)) return std::nullopt;
        auto guard = when(*statement.child(Field::Test), true);
        const Block otherwise = statement.children(Field::Orelse);
        if (!guard || otherwise.empty()) return guard;
        const auto rest = otherwise.size() == 1 ? special_case(*otherwise.front()) : std::nullopt;
        if (!rest) return std::nullopt;
        merge(*guard, *rest);
        return guard;
    }

    [[nodiscard]] bool may_let_others_pass(const Node& statement) const {
        return rebinds(statement, name_) || (has_return(&statement) && !mentions(statement, name_).empty());
    }

    static bool has_return(const Node* statement) { return !find_all(*statement, Ast::Return).empty(); }

    static bool is_whole_body(const Node& branch) {
        const Node* first = &branch;
        while (first->field == Field::Orelse) first = first->parent;
        return std::ranges::all_of(first->parent->children(Field::Body), [&](const Node* statement) {
            return statement == first || is_docstring(*statement);
        });
    }

    std::string_view name_;
    bool of_classes_;
    bool setter_;
};

/// The statements at the top of a function in which the parameter still is what was passed, each `if`
/// followed by its `elif`s.
Block steps_with(const Definition& function, std::string_view parameter) {
    Block steps;
    for (const Node* statement : function.node->children(Field::Body)) {
        steps.push_back(statement);
        for (const Node* next = statement->child(Field::Orelse);
             statement->is(Ast::If) && next != nullptr && next->is(Ast::If);
             next = next->child(Field::Orelse))
            steps.push_back(next);
        if (rebinds(*statement, parameter)) break;
    }
    return steps;
}

/// The second argument of `isinstance(parameter, ...)`, or null for any other test.
const Node* class_asked(const Node& test, std::string_view parameter) {
    return callee(test) == "isinstance" && is_name(test.child(Field::Args), parameter) ? test.nodes.back()
                                                                                       : nullptr;
}

/// The class that a branch goes to work on, with no complaint.
const Node* class_served(const Node& branch, std::string_view parameter) {
    const Node& test = *branch.child(Field::Test);
    const Block body = branch.children(Field::Body);
    // `if not isinstance(x, A): x = A(x)` takes an A as it is.
    if (test.op == Op::Not && body.size() == 1 && rebinds(*body.front(), parameter) &&
        branch.child(Field::Orelse) == nullptr && body.front()->is(Ast::Assign) &&
        body.front()->child(Field::Value)->is(Ast::Call))
        return class_asked(*test.nodes.front(), parameter);
    const bool uses_it =
        std::ranges::any_of(body, [&](const Node* part) { return !mentions(*part, parameter).empty(); });
    const bool complains = std::ranges::any_of(body, [](const Node* part) {
        return !find_all(*part, Ast::Raise).empty() ||
               (part->is(Ast::Expr) && callee(*part->child(Field::Value)).starts_with("warn"));
    });
    return uses_it && !complains ? class_asked(test, parameter) : nullptr;
}

/// `y = x if isinstance(x, A) else A(x)` takes an A as it is.
const Node* class_kept(const Node& statement, std::string_view parameter) {
    const Node* value = statement.is(Ast::Assign, Ast::AnnAssign) ? statement.child(Field::Value) : nullptr;
    const bool chooses =
        value != nullptr && value->is(Ast::IfExp) && is_name(value->child(Field::Body), parameter);
    return chooses ? class_asked(*value->child(Field::Test), parameter) : nullptr;
}

/// After `if not isinstance(x, A): return`, all the rest is for an A.
std::vector<const Node*> classes_let_on(const Node& statement, std::string_view parameter) {
    if (!statement.is(Ast::If) || statement.child(Field::Orelse) != nullptr ||
        !statement.child(Field::Body)->is(Ast::Return))
        return {};
    const Node* test = statement.child(Field::Test);
    std::vector<const Node*> classes;
    for (const Node* part : test->op == Op::Or ? test->nodes : Block{test}) {
        if (part->op == Op::Not) classes.push_back(class_asked(*part->nodes.front(), parameter));
    }
    return classes;
}

}  // namespace

std::optional<Guard> class_guard(const Definition& function, std::string_view parameter) {
    return GuardReader(function, parameter, true).in_block(function.node->children(Field::Body));
}

std::vector<const Node*> handled_classes(const Definition& function, std::string_view parameter) {
    std::vector<const Node*> classes;
    for (const Node* step : steps_with(function, parameter)) {
        classes.push_back(step->is(Ast::If) ? class_served(*step, parameter) : class_kept(*step, parameter));
        if (step->field == Field::Body) classes.append_range(classes_let_on(*step, parameter));
    }
    std::erase(classes, nullptr);
    return classes;
}

bool has_branch_for_none(const Definition& function, std::string_view parameter) {
    for (const Node* step : steps_with(function, parameter)) {
        if (!step->is(Ast::If)) continue;
        const Node& test = *step->child(Field::Test);
        if (test.op == Op::Is && is_name(test.child(Field::Left), parameter) && test.nodes.back()->is_none())
            return step->child(Field::Body)->is(Ast::Assign) && find_all(*step, Ast::Raise).empty();
    }
    return false;
}

std::optional<Guard> value_guard(const Definition& function, std::string_view parameter) {
    return GuardReader(function, parameter, false).in_block(function.node->children(Field::Body));
}

}  // namespace docent::checks::evidence
