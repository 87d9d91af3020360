// The checks behind the rules about examples. docs/rules/examples.md says when each fires.
#pragma once

#include "checks/rules/examples/example.hpp"

namespace docent::checks::rules {

// failures.cpp
void wrong_output(const Example& example, Remarks& remarks);
void example_raises(const Example& example, Remarks& remarks);
[[nodiscard]] Remarks broken_imports(const Facts& facts);
void seed_misuse(const Example& example, Remarks& remarks);

// undefined_names.cpp
void example_undefined_name(const Example& example, Remarks& remarks);

// prompts.cpp
void missing_prompt(const Example& example, Remarks& remarks);

// nesting.cpp
void lost_indentation(const Example& example, Remarks& remarks);

// branches.cpp
void dead_example_branch(const Example& example, Remarks& remarks);

// layout.cpp
void example_layout(const Example& example, Remarks& remarks);
void comment_spacing(const Example& example, Remarks& remarks);

// unshown_output.cpp
void missing_output(const Example& example, Remarks& remarks);
void output_as_comment(const Example& example, Remarks& remarks);

// directives.cpp
void missing_directive(const Example& example, Remarks& remarks);
void skip_instead_of_requires(const Example& example, Remarks& remarks);

// forbidden_imports.cpp
void forbidden_import(const Example& example, Remarks& remarks);

}  // namespace docent::checks::rules
