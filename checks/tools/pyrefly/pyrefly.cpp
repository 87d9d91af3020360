#include "checks/tools/pyrefly/pyrefly.hpp"

#include "checks/tools/type_checker/program.hpp"

namespace docent::checks::tools {

const TypeChecker& pyrefly() {
    using enum Diagnostic::Kind;
    const auto find = [](const Interpreter& python) { return program_beside(python, "pyrefly"); };
    static const Program kChecker(
        {.installed = find,
         .own = find,
         .flags = "--(error|warn|ignore|python-(version|platform)|ignore-missing-imports|replace-imports-"
                  "with-any)=.*",
         .silencer = "# pyrefly: ignore[{}]",
         .kinds = {{Argument, R"(\[bad-argument-type\]$)"},
                   {Assignment, R"(\[bad-assignment\]$)"},
                   {Index, R"(\[bad-index\]$)"},
                   {Result, R"(\[bad-return\]$)"},
                   {Yield, R"(\[invalid-yield\]$)"},
                   {Override, R"(\[bad-(param-name-)?override[\w-]*\]$)"},
                   {BadCall, R"(\[(missing-argument|unexpected-keyword|bad-argument-count)\]$)"},
                   {UndefinedName, R"(\[unknown-name\]$)"},
                   {EarlyUse, R"(\[unbound-name\]$)"},
                   {MissingAttribute, R"(\[missing-(module-)?attribute\]$)"},
                   {NotAType, R"(\[(invalid-annotation|not-a-type)\]$)"},
                   {Miscount, R"(^Expected \d+ type arguments?)"},
                   {UnusedIgnore, R"(\[unused-ignore\]$)"}},
         .missing_import = R"(`([^`]*)`.*\[(?:missing-import|import-error)\]$)",
         .opaque_import = R"(`([^`]*)`.*\[(?:untyped-import|missing-source[\w-]*)\]$)",
         .about_any = R"(\[implicit-any[\w-]*\]$)"});
    return kChecker;
}

}  // namespace docent::checks::tools
