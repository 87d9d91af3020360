#include "checks/tools/pyright/pyright.hpp"

#include "checks/system/process/tools.hpp"
#include "checks/tools/type_checker/program.hpp"

namespace docent::checks::tools {

namespace {

namespace fs = std::filesystem;

/// Always under docent's Node: the package's own launcher would download one.
std::vector<std::string> pyright_in(const std::vector<fs::path>& site_packages) {
    for (const char* script : {"pyright/dist/index.js", "basedpyright/index.js"}) {
        for (const fs::path& folder : site_packages) {
            if (fs::exists(folder / script)) return {process::tool("node"), folder / script};
        }
    }
    return {};
}

std::vector<std::string> own_pyright(const Interpreter& /*python*/) {
    std::vector<fs::path> folders = disk::children(process::tools_dir() / "lib/pyright/lib");
    for (fs::path& folder : folders) folder /= "site-packages";
    return pyright_in(folders);
}

}  // namespace

const TypeChecker& pyright() {
    using enum Diagnostic::Kind;
    static const Program kChecker(
        {.installed = [](const Interpreter& python) { return pyright_in(python.site_packages); },
         .own = own_pyright,
         .flags = "--(python(version|platform)=.*|skipunannotated|warnings)",
         .silencer = "# pyright: ignore[{}]",
         .kinds = {{Index, R"(\b__getitem__\b)"},
                   {Argument, R"(\[reportArgumentType\]$)"},
                   {Assignment, R"(\[reportAssignmentType\]$|^Cannot assign to attribute)"},
                   {Yield, "^Return type of (async )?generator"},
                   {Result, R"(\[reportReturnType\]$)"},
                   {Override, R"(\[reportIncompatible\w+Override\]$)"},
                   {BadCall, R"(^(Arguments? missing|No parameter named|Expected \d+ (more )?positional))"},
                   {UndefinedName, R"(\[reportUndefinedVariable\]$)"},
                   {EarlyUse, R"(\[reportUnboundVariable\]$)"},
                   {MissingAttribute, R"(\[report(AttributeAccessIssue|OptionalMemberAccess)\]$)"},
                   {NotAType, R"(\[reportInvalidTypeForm\]$|^Expected class but received)"},
                   {BareGeneric, R"(\[reportMissingTypeArgument\]$)"},
                   {Miscount, R"(^Too (few|many) type arguments)"},
                   {UnusedIgnore, R"(\[reportUnnecessaryTypeIgnoreComment\]$)"}},
         .missing_import = R"re(^Import "(.*)" could not be resolved  \[)re",
         .opaque_import = R"re(^(?:Import|Stub file not found for) "(.*)".*\[reportMissing\w+\]$)re",
         .about_any = R"(\[report(Unknown|Untyped)\w+\]$)"});
    return kChecker;
}

}  // namespace docent::checks::tools
