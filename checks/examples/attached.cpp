#include "checks/examples/attached.hpp"

#include <algorithm>

#include <absl/strings/strip.h>
#include <re2/re2.h>

namespace docent::checks::examples {
namespace {

/// `x.__doc__ = ...` names x, and `add_doc("x", ...)` or `add_doc(x, ...)` does too.
std::optional<std::string> name_for(const Node& string) {
    static const RE2 dotted(R"([\w.]+)");
    static const RE2 about_docs("(?i)doc|example");
    std::string name;
    for (const Node* above = string.parent; above != nullptr; above = above->parent) {
        if (above->is(Ast::Call) && name.empty()) {
            for (const Node* argument : above->children(Field::Args)) {
                const std::string text =
                    argument->is_string() ? std::string(argument->value()) : dotted_name(argument);
                if (RE2::FullMatch(text, dotted)) name = text;
            }
        }
        if (above->is(Ast::Expr))
            return &string == above->child(Field::Value) ? std::nullopt : std::optional(name);
        if (above->is_function() || above->is(Ast::ClassDef)) return std::string(above->name());
        if (!above->is(Ast::Assign, Ast::AugAssign, Ast::AnnAssign)) continue;
        const Node* target = above->child(above->is(Ast::Assign) ? Field::Targets : Field::Target);
        const std::string variable =
            dotted_name(target->is(Ast::Subscript) ? target->child(Field::Value) : target);
        if (string.parent == above && !RE2::PartialMatch(variable, about_docs)) return std::nullopt;
        return std::string(absl::StripSuffix(absl::StripSuffix(variable, "__doc__"), "."));
    }
    return std::nullopt;
}

}  // namespace

std::vector<AttachedString> attached_strings(const Module& module) {
    std::vector<AttachedString> found;
    walk(module.root(), [&](const Node& node) {
        if (node.is(Ast::JoinedStr) || (node.fills(Field::Body) && node.parent->is_function())) return false;
        if (!node.is_string() || !node.value().contains('\n')) return true;
        if (!node.value().contains(">>>") && !node.value().contains("code-block::")) return true;
        if (auto name = name_for(node)) found.push_back({&node, *std::move(name)});
        return true;
    });
    return found;
}

}  // namespace docent::checks::examples
