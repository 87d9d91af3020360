#include "checks/python/types/guards.hpp"

#include <algorithm>
#include <span>

#include "checks/python/types/signature.hpp"
#include "checks/python/types/uses.hpp"
#include "checks/python/types/words.hpp"

namespace docent::checks::evidence {
namespace {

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
            if (statement->is("Raise") && !admits_only_none(handled)) return handled;
            if (statement->is("Assert")) found = when(*statement->child("test"), true);
            if (statement->is("If")) found = in_branches(*statement, statement == block.back());
            if (statement->is("Match")) found = in_match(*statement);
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
        if (test.is("UnaryOp") && test.text("op") == "Not") return when(*test.child("operand"), !outcome);
        if (test.is("Compare")) return when_compared(test, outcome);
        if (test.is("BoolOp")) return when_combined(test, outcome);
        const auto arguments = test.children("args");
        if (of_classes_ && outcome && callee(test) == "isinstance" && arguments.size() == 2 &&
            is_name(arguments[0], name_)) {
            return Guard{.test = &test, .options = {arguments[1]}};
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Guard> when_combined(const Node& test, bool outcome) const {
        const bool all_hold = (test.text("op") == "And") == outcome;
        Guard any;
        for (const Node* operand : test.nodes) {
            auto part = when(*operand, outcome);
            if (all_hold ? part.has_value() : !part) return part;
            if (part) merge(any, *part);
        }
        return all_hold ? std::nullopt : std::optional(any);
    }

    [[nodiscard]] std::optional<Guard> when_compared(const Node& test, bool outcome) const {
        const std::string_view op = test.text("ops");
        if (!(outcome ? one_of(op, {"Is", "Eq", "In"}) : one_of(op, {"IsNot", "NotEq", "NotIn"})))
            return std::nullopt;
        const Node* left = test.child("left");
        const Node* right = test.nodes.back();
        if (is_name(left, name_) && right->is_none()) return Guard{.none = true};
        if (of_classes_) left = callee(*left) == "type" ? left->child("args") : nullptr;
        if (!is_name(left, name_)) return std::nullopt;
        if (op.ends_with("In") && !of_classes_) return Guard{.test = &test, .collections = {right}};
        return Guard{.test = &test, .options = {right}};
    }

    [[nodiscard]] bool refuses(const Block& block) const {
        if (block.empty()) return false;
        // A class that is not supported yet may be part of the interface all the same.
        if (of_classes_ && !mentions(*block.back(), "NotImplementedError").empty()) return false;
        if (block.back()->is("Raise")) return std::ranges::none_of(block, has_return);
        return setter_ && std::ranges::all_of(block, [](const Node* statement) {
                   return statement->is("Return") ||
                          (statement->is("Expr") && one_of(callee(*statement->child("value")),
                                                           {"print", "warn", "warning", "error", "info"}));
               });
    }

    [[nodiscard]] std::optional<Guard> in_branches(const Node& branch, bool is_last) const {
        const Node& test = *branch.child("test");
        const Block body = branch.children("body");
        const Block otherwise = branch.children("orelse");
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
        const bool is_elif = otherwise.size() == 1 && otherwise.front()->is("If");
        const auto rest = is_elif ? in_branches(*otherwise.front(), is_last) : in_block(otherwise);
        if (!rest) return std::nullopt;
        merge(*guard, *rest);
        return guard;
    }

    [[nodiscard]] std::optional<Guard> in_match(const Node& match) const {
        const Block cases = match.children("cases");
        if (of_classes_ || !is_name(match.child("subject"), name_) ||
            !cases.back()->child("pattern")->is("MatchAs") || !refuses(cases.back()->children("body"))) {
            return std::nullopt;
        }
        Guard guard{.test = match.child("subject")};
        for (const Node* branch : std::span(cases).first(cases.size() - 1)) {
            const Node* pattern = branch->child("pattern");
            for (const Node* option : pattern->is("MatchOr") ? pattern->nodes : Block{pattern}) {
                if (!option->is("MatchValue")) return std::nullopt;
                guard.options.push_back(option->child("value"));
            }
        }
        return guard;
    }

    /// What `if x is None: ...` or `if x == "a": return ...` takes care of before a later check.
    [[nodiscard]] std::optional<Guard> special_case(const Node& statement) const {
        if (!statement.is("If") || !may_let_others_pass(statement)) return std::nullopt;
        auto guard = when(*statement.child("test"), true);
        const Block otherwise = statement.children("orelse");
        if (!guard || otherwise.empty()) return guard;
        const auto rest = otherwise.size() == 1 ? special_case(*otherwise.front()) : std::nullopt;
        if (!rest) return std::nullopt;
        merge(*guard, *rest);
        return guard;
    }

    [[nodiscard]] bool may_let_others_pass(const Node& statement) const {
        return rebinds(statement, name_) || (has_return(&statement) && !mentions(statement, name_).empty());
    }

    static bool has_return(const Node* statement) { return !find_all(*statement, "Return").empty(); }

    static bool is_whole_body(const Node& branch) {
        const Node* first = &branch;
        while (first->field == "orelse") first = first->parent;
        return std::ranges::all_of(first->parent->children("body"), [&](const Node* statement) {
            return statement == first || is_docstring(*statement);
        });
    }

    std::string_view name_;
    bool of_classes_;
    bool setter_;
};

}  // namespace

std::optional<Guard> class_guard(const Definition& function, std::string_view parameter) {
    return GuardReader(function, parameter, true).in_block(function.node->children("body"));
}

std::vector<const Node*> handled_classes(const Definition& function, std::string_view parameter) {
    std::vector<const Node*> classes;
    for (const Node* statement : function.node->children("body")) {
        for (const Node* branch = statement; branch != nullptr && branch->is("If");
             branch = branch->child("orelse")) {
            const Node& test = *branch->child("test");
            const Block body = branch->children("body");
            const bool asks = callee(test) == "isinstance" && is_name(test.child("args"), parameter);
            const bool uses_it = std::ranges::any_of(
                body, [&](const Node* part) { return !mentions(*part, parameter).empty(); });
            const bool complains = std::ranges::any_of(body, [](const Node* part) {
                return !find_all(*part, "Raise").empty() ||
                       (part->is("Expr") && callee(*part->child("value")).starts_with("warn"));
            });
            if (asks && uses_it && !complains) classes.push_back(test.nodes.back());
        }
        if (rebinds(*statement, parameter)) break;
    }
    return classes;
}

std::optional<Guard> value_guard(const Definition& function, std::string_view parameter) {
    return GuardReader(function, parameter, false).in_block(function.node->children("body"));
}

}  // namespace docent::checks::evidence
