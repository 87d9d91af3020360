#include "checks/rules/typing/table.hpp"

#include "checks/rules/typing/rules.hpp"

namespace docent::checks::rules {

std::vector<Rule> typing_rules() {
    return {
        {.name = "generic-arity",
         .in_default_preset = true,
         .severity = Severity::Error,
         .check = typing::generic_arity,
         .outranks = {"type-error", "invalid-annotation"}},
        {.name = "invalid-annotation",
         .in_default_preset = true,
         .severity = Severity::Error,
         .check = typing::invalid_annotation,
         .outranks = {"type-error", "missing-instance-attribute", "runtime-change"}},
        {.name = "type-error",
         .in_default_preset = true,
         .severity = Severity::Error,
         .check = typing::type_error},
        {.name = "example-fails-mypy", .severity = Severity::Error, .check = typing::example_fails_mypy},
        {.name = "type-ignore-misuse", .check = typing::type_ignore_misuse},
        {.name = "bare-generic", .check = typing::bare_generic, .outranks = {"type-error"}},
        {.name = "legacy-typing-form", .check = typing::legacy_typing_form},
        {.name = "type-only-at-runtime", .check = typing::type_only_at_runtime},
    };
}

}  // namespace docent::checks::rules
