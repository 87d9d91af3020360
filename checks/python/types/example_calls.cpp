#include "checks/python/types/example_calls.hpp"

#include <absl/strings/ascii.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::evidence {
namespace {

bool shows_failure(const Node& node, const Snippet& block, const Text& file) {
    const Node* statement = &node;
    for (; statement->parent->parent != nullptr; statement = statement->parent) {
        const Node& around = *statement->parent;
        if (around.is(Ast::Try) || (around.is(Ast::With) && block.code->source(around).contains("aises")))
            return true;
    }
    const auto last = static_cast<std::size_t>(statement->span.end.line - 1);
    if (last >= block.origins.size()) return true;
    const int line = block.origins[last].line;
    const auto is_error = [&](int number) {
        const std::string_view text = absl::StripAsciiWhitespace(file.line(number));
        return text.starts_with("Traceback") || text.contains("Error") || text.contains("type: ignore");
    };
    return is_error(line) || is_error(line + 1) ||
           (file.line(line + 1).ends_with("...") && is_error(line + 2));
}

/// Whether a call is of the module-level function or class with this name.
bool calls_by_name(const Node& call, std::string_view name, const Scope& example, const Scope& home) {
    if (callee(call) != name) return false;
    const std::string written = dotted_name(call.child(Field::Func));
    if (written == name && !example.binds(name)) return true;
    if (first_part(example.module().resolve(written)) != home.package()) return false;
    const Binding target = example.lookup(written);
    return !target || target.scope->path() == home.path();
}

/// Whether the expression is an instance that the example made of the method's own class.
bool is_instance(const Node& receiver, const Definition& method, const Scope& example, const Scope& home) {
    const Node* origin = &receiver;
    if (receiver.is(Ast::Name)) {
        const Node* assignment = example.own(receiver.id());
        origin = assignment == nullptr ? nullptr : assignment->child(Field::Value);
    }
    return origin != nullptr && calls_by_name(*origin, method.parent->node->name(), example, home);
}

/// What `node` passes for the parameter, if it calls the function or assigns through it.
const Node* passed_by(const Node& node, const Definition& function, const Parameter& parameter,
                      const Scope& example, const Scope& home) {
    const std::string_view name = function.node->name();
    if (is_setter(function)) {
        const bool sets = node.is(Ast::Attribute) && node.attr() == name &&
                          is_instance(*node.child(Field::Value), function, example, home);
        return sets ? assigned_value(node) : nullptr;
    }
    if (!node.is(Ast::Call)) return nullptr;
    bool calls = false;
    if (!function.parent->is_class()) {
        calls = calls_by_name(node, name, example, home);
    } else if (name == "__init__") {
        calls = calls_by_name(node, function.parent->node->name(), example, home);
    } else if (const Node* receiver = node.child(Field::Func)->child(Field::Value);
               receiver != nullptr && callee(node) == name) {
        calls = is_instance(*receiver, function, example, home) ||
                (self_name(function).empty() && is_name(receiver, function.parent->node->name()));
    }
    if (!calls) return nullptr;
    return parameter.node->field == Field::Kwarg ? &node : argument_for(node, parameter);
}

}  // namespace

std::vector<ExampleArgument> example_arguments(const Usage& usage, const Scope& scope,
                                               const Definition& function, const Parameter& parameter) {
    std::vector<ExampleArgument> found;
    for (const Snippet& block : usage.snippets) {
        if (block.path != scope.path()) continue;
        if (block.owner->name != function.name && block.owner->name != function.parent->name) continue;
        const Scope& example = scope.others().of(block.path, block.code);
        walk(block.code->root(), [&](const Node& node) {
            const Node* value = passed_by(node, function, parameter, example, scope);
            if (value != nullptr && !shows_failure(node, block, scope.module().text()))
                found.push_back({&example, value});
            return true;
        });
    }
    return found;
}

}  // namespace docent::checks::evidence
