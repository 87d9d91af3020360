#include "checks/rules/examples/table.hpp"

namespace docent::checks::rules {

Rule lost_indentation();
Rule missing_prompt();
Rule example_undefined_name();
Rule forbidden_import();
Rule missing_directive();
Rule skip_instead_of_requires();
Rule example_layout();
Rule output_as_comment();
Rule missing_output();
Rule seed_misuse();
Rule wrong_output();
Rule example_raises();
Rule dead_example_branch();
Rule comment_spacing();

std::vector<Rule> example_rules() {
    return {lost_indentation(),    missing_prompt(),    example_undefined_name(),
            forbidden_import(),    missing_directive(), skip_instead_of_requires(),
            example_layout(),      output_as_comment(), missing_output(),
            seed_misuse(),         wrong_output(),      example_raises(),
            dead_example_branch(), comment_spacing()};
}

}  // namespace docent::checks::rules
