// bare-generic: `list` or `Callable` with no type arguments.
#include <map>
#include <set>

#include <absl/strings/str_join.h>

#include "checks/rules/typing/generics.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

/// The bare generics on each line of the changed annotations, with an example of arguments where known.
std::map<int, std::map<std::string, std::string>> find_bare(const rules::Facts& facts,
                                                            const ChangedFile& file) {
    std::map<int, std::map<std::string, std::string>> bare;
    const std::vector<Site> sites = changed_sites(file);
    for (const Site& site : sites) {
        for (const Node* part : type_parts(*file.head, *site.annotation)) {
            const std::string name = standard_name(*file.head, *part);
            // A bare `type` means any class, which is often just what is meant.
            if (const auto arity = arity_of(name); arity && name != "type") {
                bare[part->span.begin.line].emplace(part->last_name(), arity->example);
            }
        }
    }
    for (const Diagnostic& error : errors_in(facts, file)) {
        if (error.kind != Diagnostic::Kind::BareGeneric || site_at(sites, error.span.begin) == nullptr)
            continue;
        for (const std::string& name : error.names) bare[error.span.begin.line].emplace(name, "...");
    }
    return bare;
}

std::vector<rules::Remark> check_bare_generic(const rules::Facts& facts) {
    std::vector<rules::Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        // An error where the project's own run of mypy would fail on it.
        const auto checked = facts.typing.files.find(file.path);
        const bool banned = checked != facts.typing.files.end() && checked->second.bans_bare_generics;
        for (const auto& [line, generics] : find_bare(facts, file)) {
            const std::string names = absl::StrJoin(generics | std::views::keys, "\n");
            const auto& [first, arguments] = *generics.begin();
            remarks.push_back(
                {.path = file.path,
                 .lines = {line, line},
                 .subject = absl::AsciiStrToLower(names),
                 .message = {"bare_generic.no_arguments",
                             {{"names", names}, {"example", fmt::format("{}[{}]", first, arguments)}}},
                 .severity = banned ? Severity::Error : Severity::Note});
        }
    }
    return remarks;
}

}  // namespace

rules::Rule bare_generic() {
    return {.name = "bare-generic",
            .needs = {Need::ModuleTypes, Need::BareGenerics},
            .check = check_bare_generic,
            .outranks = {"type-error"}};
}

}  // namespace docent::checks::typing
