// The type of an expression, where the source leaves no doubt about it.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "checks/python/types/scope.hpp"

namespace docent::checks::evidence {

/// Follows no control flow beyond what is plain: wherever branches could matter, the answer is unknown.
class Inference {
public:
    /// The annotations of the parameters of `doubted`, if given, are not relied on.
    explicit Inference(const Scope& scope, const Definition* doubted = nullptr)
        : scope_(scope), doubted_(doubted) {}

    /// For finding a type to write, not for judging one: it keeps unions, and trusts other modules'
    /// annotations.
    [[nodiscard]] static Inference venturing(const Scope& scope) {
        Inference inference(scope);
        inference.ventures_ = true;
        return inference;
    }

    /// For an expression of the scope's module.
    [[nodiscard]] Type of(const Node& expression);

private:
    [[nodiscard]] Type evaluate(const Node& node);
    [[nodiscard]] std::vector<Type> of_each(const std::vector<const Node*>& nodes);
    [[nodiscard]] Type of_display(const Node& node);
    [[nodiscard]] Type of_operation(const Node& node);
    [[nodiscard]] Type of_subscript(const Node& node);
    [[nodiscard]] Type of_call(const Node& call);
    [[nodiscard]] Type of_method_call(const Node& call);
    [[nodiscard]] Type of_declared_call(const Node& call);
    [[nodiscard]] Type of_declared_member(const Node& attribute);
    [[nodiscard]] Type of_name(const Node& name);
    [[nodiscard]] Type of_local(const Node& name, const Node& owner);
    [[nodiscard]] Type of_global(const Node& name);
    [[nodiscard]] Type of_attribute(const Node& attribute);
    [[nodiscard]] Type of_stored_attribute(const Node& class_def, std::string_view name);
    [[nodiscard]] Type of_target(const Node& target);
    [[nodiscard]] Type of_variable(std::vector<Type> values, const std::vector<const Node*>& uses);
    /// The class whose instance the expression is, if it is `self`.
    [[nodiscard]] const Node* class_of_self(const Node& expression) const;
    [[nodiscard]] bool is_local(const Node& use, std::string_view name) const;

    const Scope& scope_;
    const Definition* doubted_;
    bool ventures_ = false;
    std::set<const Node*> open_;  // Being evaluated: meeting one again is a cycle.
    int steps_ = 0;
};

}  // namespace docent::checks::evidence
