// undeclared-import: a module newly needs a package that installing the project does not bring.
#include <map>

#include "checks/python/semantic/words.hpp"
#include "checks/rules/typing/guard.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

std::vector<rules::Remark> check_undeclared_import(const rules::Facts& facts) {
    std::vector<rules::Remark> remarks;
    for (const auto& [path, packages] : facts.typing.undeclared) {
        const ChangedFile& file = *facts.change.find(path);
        std::map<std::pair<Position, std::string>, std::vector<const Import*>> by_statement;
        for (const Import& import : file.head->imports()) {
            const std::string package(semantic::first_part(import.module));
            if (import.statement->parent == &file.head->root() && packages.contains(package))
                by_statement[{import.statement->span.begin, package}].push_back(&import);
        }
        for (const auto& [place, imports] : by_statement) {
            auto proposal = import_for_types_only(facts, file, imports, imports.front()->module);
            remarks.push_back(
                {.path = path,
                 .lines = {place.first.line, place.first.line},
                 .subject = imports.front()->module,
                 .message = {proposal ? "undeclared_import.for_types" : "undeclared_import.needed",
                             {{"package", place.second},
                              {"file", facts.change.head->layout().subproject_of(path).dependencies_source}}},
                 .proposal = std::move(proposal)});
        }
    }
    return remarks;
}

}  // namespace

rules::Rule undeclared_import() {
    return {.name = "undeclared-import",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::UndeclaredImports},
            .check = check_undeclared_import,
            .outranks = {"type-only-at-runtime"}};
}

}  // namespace docent::checks::typing
