// Facts that are costly, and so gathered only if a rule that is on needs them.
#pragma once

namespace docent::checks {

enum class Need {
    ExampleRuns,
    TestRuns,
    ModuleTypes,     ///< A type checker's word on the changed files.
    CallerTypes,     ///< And on unchanged files that use them.
    ExampleTypes,    ///< And on their examples.
    IgnoreComments,  ///< Among its errors, those about a `# type: ignore`.
    BareGenerics,    ///< And those about a bare generic, though the project allows them.
    LegacyForms,
    TypeOnlyImports,
    NewerSyntax,  ///< In annotations, than the oldest supported Python can evaluate.
    UndeclaredImports
};

}  // namespace docent::checks
