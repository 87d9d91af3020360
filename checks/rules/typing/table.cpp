#include "checks/rules/typing/table.hpp"

namespace docent::checks::rules {

std::vector<Rule> typing_rules() {
    using namespace typing;
    return {needs_newer_python(), undeclared_import(),   generic_arity(),      invalid_annotation(),
            type_error(),         example_fails_mypy(),  type_ignore_misuse(), bare_generic(),
            legacy_typing_form(), type_only_at_runtime()};
}

}  // namespace docent::checks::rules
