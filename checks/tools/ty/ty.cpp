#include "checks/tools/ty/ty.hpp"

#include "checks/tools/type_checker/program.hpp"

namespace docent::checks::tools {

const TypeChecker& ty() {
    using enum Diagnostic::Kind;
    const auto find = [](const Interpreter& python) { return program_beside(python, "ty"); };
    static const Program kChecker(
        {.installed = find,
         .own = find,
         .flags =
             "--((error|warn|ignore|config|python-(version|platform)|extra-search-path)=.*|error-on-warning)",
         .silencer = "# ty: ignore[{}]",
         .kinds = {{Index, "^Method `__getitem__`"},
                   {Argument, R"(\[invalid-argument-type\]$)"},
                   {Assignment, R"(\[invalid-(assignment|parameter-default)\]$)"},
                   {Result, R"(\[invalid-return-type\]$)"},
                   {Yield, R"(\[invalid-yield\]$)"},
                   {Override, R"(\[invalid-method-override\]$)"},
                   {BadCall, R"(\[((missing|unknown)-argument|too-many-positional-arguments)\]$)"},
                   {UndefinedName, R"(\[unresolved-reference\]$)"},
                   {MissingAttribute, R"(\[unresolved-attribute\]$|^Module .* has no member)"},
                   {NotAType, R"(\[invalid-type-form\]$)"},
                   {Miscount, "^(No|Too many) type arguments?"},
                   {UnusedIgnore, R"(\[unused-(type-)?ignore-comment\]$)"}},
         .missing_import = "^Cannot resolve imported module `([^`]*)`",
         .opaque_import = R"(^Cannot resolve import `([^`]*)`)",
         .about_any = R"(\bUnknown\b)"});
    return kChecker;
}

}  // namespace docent::checks::tools
