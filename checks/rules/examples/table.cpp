#include "checks/rules/examples/table.hpp"

#include "checks/rules/examples/checks.hpp"

namespace docent::checks::rules {
namespace {

template <auto check>
Remarks on_edited(const Facts& facts) {
    return check_examples(facts, check);
}

template <auto check>
Remarks on_all_that_ran(const Facts& facts) {
    return check_examples(facts, check, true);
}

Remarks raising_examples_and_imports(const Facts& facts) {
    Remarks remarks = broken_imports(facts);
    remarks.append_range(on_all_that_ran<example_raises>(facts));
    return remarks;
}

}  // namespace

std::vector<Rule> example_rules() {
    using enum Severity;
    // Name, in the default preset, severity, needs runs, check, and the rules that it outranks.
    return {
        {"lost-indentation",
         true,
         Error,
         {Need::ExampleRuns},
         on_edited<lost_indentation>,
         {"example-raises", "wrong-output"}},
        {"missing-prompt",
         true,
         Error,
         {Need::ExampleRuns},
         on_edited<missing_prompt>,
         {"example-raises", "wrong-output", "missing-output", "example-layout"}},
        {"example-undefined-name",
         true,
         Error,
         {Need::ExampleRuns},
         on_edited<example_undefined_name>,
         {"example-raises", "example-fails-mypy", "missing-directive"}},
        {"forbidden-import",
         false,
         Error,
         {},
         on_edited<forbidden_import>,
         {"example-raises", "example-fails-mypy", "example-undefined-name"}},
        {"missing-directive",
         false,
         Error,
         {Need::ExampleRuns},
         on_edited<missing_directive>,
         {"example-raises", "comment-spacing"}},
        {"skip-instead-of-requires", false, Note, {}, on_edited<skip_instead_of_requires>, {}},
        {"example-layout", true, Error, {Need::ExampleRuns}, on_edited<example_layout>, {"wrong-output"}},
        {"output-as-comment",
         false,
         Note,
         {Need::ExampleRuns},
         on_edited<output_as_comment>,
         {"wrong-output", "missing-output", "comment-spacing"}},
        {"missing-output", false, Note, {Need::ExampleRuns}, on_edited<missing_output>, {"wrong-output"}},
        {"seed-misuse", true, Error, {Need::ExampleRuns}, on_all_that_ran<seed_misuse>, {"wrong-output"}},
        {"wrong-output", true, Error, {Need::ExampleRuns}, on_all_that_ran<wrong_output>, {}},
        {"example-raises",
         true,
         Error,
         {Need::ExampleRuns},
         raising_examples_and_imports,
         {"example-fails-mypy", "type-error"}},
        {"dead-example-branch", true, Note, {Need::ExampleRuns}, on_edited<dead_example_branch>, {}},
        {"comment-spacing", false, Note, {}, on_edited<comment_spacing>, {}},
    };
}

}  // namespace docent::checks::rules
