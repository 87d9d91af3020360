// legacy-typing-form: `Optional`, `List`, `typing.Sequence`. ruff knows which the project's Python can spare.
#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

#include "checks/fixes/import_layout.hpp"
#include "checks/rules/typing/guard.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

/// One legacy expression and its modern spelling.
struct Rewrite {
    Splice splice;
    Proposal besides;  ///< The imports it needs.
};

/// ruff leaves `typing.Sequence` alone unless it is imported by name.
std::optional<Rewrite> rewrite_abstract(const Module& module, const Node& attribute) {
    static const RE2 kAbstract(
        R"(typing\.((?:Mutable)?(?:Sequence|Mapping)|MutableSet|(?:Async)?(?:Iterable|Iterator|Generator)|)"
        R"(Awaitable|Callable|Collection|Container|Coroutine|Hashable|Reversible|Sized|(?:Keys|Values|Items)View))");
    std::string name;
    if (!RE2::FullMatch(module.resolve(dotted_name(&attribute)), kAbstract, &name)) return std::nullopt;
    const std::string taken = module.resolve(name);
    if (module.find(name) != nullptr || (taken != name && taken != "collections.abc." + name))
        return std::nullopt;
    return Rewrite{{attribute.span, name}, {.imports = {{"collections.abc", name}}}};
}

std::optional<Rewrite> rewrite_of(const Lint& lint, const ChangedFile& file) {
    const auto own = std::ranges::find(lint.fix, lint.span, &Splice::span);
    if (own == lint.fix.end()) return std::nullopt;
    // `"Node" | None` fails as it runs, and is no better where it does not.
    static const RE2 kQuotedOperand(R"((^|\| )["'])");
    if (RE2::PartialMatch(own->text, kQuotedOperand)) return std::nullopt;
    Rewrite rewrite{*own};
    for (const Splice& other : lint.fix) {
        if (other != *own && other.text != file.head->text().slice(other.span))
            rewrite.besides.splices.push_back(other);
    }
    return rewrite;
}

/// Those in annotations that the change made, and on its lines elsewhere; the outer before the inner.
std::vector<Rewrite> find_rewrites(const ChangedFile& file, const std::vector<Lint>& lints,
                                   int oldest_minor) {
    const std::vector<Site> all = all_sites(file);
    const std::vector<Site> changed = changed_sites(file);
    std::vector<Rewrite> rewrites;
    for (const Lint& lint : lints) {
        const bool ours = site_at(all, lint.span.begin) != nullptr
                              ? site_at(changed, lint.span.begin) != nullptr
                              : file.wrote(lint.span.lines());
        if (lint.kind != Lint::Kind::LegacyForm || !ours) continue;
        if (auto rewrite = rewrite_of(lint, file)) rewrites.push_back(*std::move(rewrite));
    }
    if (oldest_minor >= 9 || defers_annotations(file)) {
        for (const Site& site : changed) {
            for (const Node* attribute : find_all(*site.annotation, Ast::Attribute)) {
                if (auto rewrite = rewrite_abstract(*file.head, *attribute))
                    rewrites.push_back(*std::move(rewrite));
            }
        }
    }
    std::ranges::sort(rewrites, [](const Rewrite& one, const Rewrite& other) {
        return std::tie(one.splice.span.begin, other.splice.span.end) <
               std::tie(other.splice.span.begin, one.splice.span.end);
    });
    return rewrites;
}

/// ruff rewrites one level at a time, leaving the text of the inner ones in the outer's replacement.
std::vector<Rewrite> fold_nested(const Text& text, std::vector<Rewrite> rewrites) {
    std::vector<Rewrite> folded;
    for (Rewrite& inner : rewrites) {
        if (folded.empty() || !folded.back().splice.span.contains(inner.splice.span)) {
            folded.push_back(std::move(inner));
            continue;
        }
        Rewrite& outer = folded.back();
        const RE2 old(R"((?:^|[^\w.])()" + RE2::QuoteMeta(text.slice(inner.splice.span)) + R"()(?:\W|$))");
        std::string_view found;
        if (!RE2::PartialMatch(outer.splice.text, old, &found)) continue;
        outer.splice.text.replace(found.data() - outer.splice.text.data(), found.size(), inner.splice.text);
        outer.besides.splices.append_range(inner.besides.splices);
        outer.besides.imports.append_range(inner.besides.imports);
    }
    return folded;
}

void absorb(Proposal& whole, const Proposal& part) {
    whole.imports.append_range(part.imports);
    for (const Splice& splice : part.splices) {
        if (!std::ranges::contains(whole.splices, splice)) whole.splices.push_back(splice);
    }
}

/// One for each line.
std::vector<Remark> remarks_on_uses(const ChangedFile& file, const std::vector<Rewrite>& rewrites) {
    std::vector<Remark> remarks;
    for (const auto& [splice, besides] : rewrites) {
        const std::string old(file.head->text().slice(splice.span));
        if (remarks.empty() || !remarks.back().lines.overlaps(splice.span.lines())) {
            remarks.push_back({.path = file.path,
                               .lines = splice.span.lines(),
                               .subject = old,
                               .message = {"legacy_typing_form.use", {{"old", old}, {"new", splice.text}}},
                               .proposal = Proposal{}});
        }
        absorb(*remarks.back().proposal, {.splices = {splice}});
        absorb(*remarks.back().proposal, besides);
    }
    return remarks;
}

/// The new home of each name that the change imports from `typing` in this statement, read from ruff's fix.
std::map<const Node*, std::string> new_homes(const ChangedFile& file, const Node& statement,
                                             const std::vector<Lint>& lints) {
    static const RE2 kLastImport(R"((?s).*from (\S+) import (.*))");
    std::map<const Node*, std::string> homes;
    for (const Lint& lint : lints) {
        std::string home;
        std::string names;
        if (lint.kind != Lint::Kind::LegacyImport || !statement.span.contains(lint.span) ||
            lint.fix.empty() || !RE2::FullMatch(lint.fix.front().text, kLastImport, &home, &names)) {
            continue;
        }
        const std::set<std::string_view> moved = absl::StrSplit(names, absl::ByAnyChar("(), \n"));
        for (const Import& import : file.head->imports()) {
            if (import.statement == &statement && moved.contains(import.name) && is_added(file, import))
                homes[import.alias] = home;
        }
    }
    return homes;
}

/// Whether these splices take away every use of a name.
bool orphans(const Module& module, const Proposal& proposal, std::string_view name) {
    const RE2 word(R"(\b)" + RE2::QuoteMeta(name) + R"(\b)");
    int uses = 0;
    std::string_view rest = module.text().str();
    while (RE2::FindAndConsume(&rest, word)) ++uses;
    const int before = uses;
    for (const Splice& splice : proposal.splices) {
        for (rest = module.text().slice(splice.span); RE2::FindAndConsume(&rest, word);) --uses;
        for (rest = splice.text; RE2::FindAndConsume(&rest, word);) ++uses;
    }
    return uses == 1 && before > 1;
}

/// Adds to `proposal` the rewrite of a `from typing import`, without the names that the proposal orphans.
void move_names(Proposal& proposal, const rules::Facts& facts, const ChangedFile& file, const Import& import,
                const std::map<const Node*, std::string>& homes) {
    const Module& module = *file.head;
    const Node& statement = *import.statement;
    const bool has_guard = find_guard(module) != nullptr;
    const bool may_guard = statement.parent == &module.root() && facts.typing.guards_imports;
    std::vector<std::string> kept;
    std::map<std::pair<bool, std::string>, std::vector<std::string>> moved;  // by whether guarded, and home
    for (const Node* alias : statement.nodes) {
        const std::string_view bound = alias->asname().empty() ? alias->name() : alias->asname();
        if (homes.contains(alias)) {
            moved[{may_guard && is_type_only(facts, file, bound), homes.at(alias)}].emplace_back(
                module.source(*alias));
        } else if (!orphans(module, proposal, bound)) {
            kept.emplace_back(module.source(*alias));
        }
    }
    const std::string_view indent = module.text().indent(statement.span.begin.line);
    std::vector<std::string> statements;
    std::vector<GuardedImport> guarded;
    for (const auto& [place, aliases] : moved) {
        const auto& [is_guarded, home] = place;
        if (is_guarded) guarded.push_back({home, fixes::from_import(home, aliases, "", false)});
        if (!is_guarded) statements.push_back(fixes::from_import(home, aliases, indent, false));
    }
    if (!guarded.empty() && !has_guard && module.resolve("TYPE_CHECKING") == "TYPE_CHECKING") {
        fixes::insert_sorted(kept, "TYPE_CHECKING");
    }
    if (!kept.empty()) statements.push_back(import_of(import, kept, indent));
    proposal.splices.push_back(
        statements.empty() ? fixes::delete_statement(module, statement)
                           : Splice{statement.span, absl::StrJoin(statements, fmt::format("\n{}", indent))});
    proposal.splices.append_range(add_to_guard(module, guarded));
}

std::vector<Remark> check_file(const rules::Facts& facts, const ChangedFile& file,
                               const std::vector<Lint>& lints) {
    const Module& module = *file.head;
    std::vector<Remark> remarks = remarks_on_uses(
        file, fold_nested(module.text(), find_rewrites(file, lints, facts.typing.oldest_minor)));
    // An import can go only with all its uses, so one remark's fix takes in the others'.
    Proposal all_uses;
    for (const Remark& remark : remarks) absorb(all_uses, *remark.proposal);
    const std::size_t uses = remarks.size();
    for (const Import& import : module.imports()) {
        if (import.module != "typing" || import.alias != import.statement->nodes.front()) continue;
        const auto homes = new_homes(file, *import.statement, lints);
        if (homes.empty()) continue;
        const Node* first = std::ranges::min(homes | std::views::keys, {}, &Node::span);
        std::vector<std::string_view> names;
        for (const Node* alias : import.statement->nodes) {
            if (homes.contains(alias) && homes.at(alias) == homes.at(first)) names.push_back(alias->name());
        }
        Remark& remark = remarks.emplace_back(
            Remark{.path = file.path,
                   .lines = first->span.lines(),
                   .subject = "import",
                   .message = {"legacy_typing_form.import",
                               {{"names", absl::StrJoin(names, "\n")}, {"home", homes.at(first)}}}});
        if (stands_alone(module, *import.statement))
            move_names(remark.proposal.emplace(all_uses), facts, file, import, homes);
    }
    const auto is_orphaned = [&](const Import& import) { return orphans(module, all_uses, import.bound); };
    if (remarks.size() == uses && uses > 1 && std::ranges::any_of(module.imports(), is_orphaned)) {
        remarks.front().proposal = all_uses;
    }
    return remarks;
}

std::vector<Remark> check_legacy_typing_form(const rules::Facts& facts) {
    static const std::vector<Lint> kNone;
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        const auto lints = facts.typing.lints.find(file.path);
        remarks.append_range(
            check_file(facts, file, lints == facts.typing.lints.end() ? kNone : lints->second));
    }
    return remarks;
}

}  // namespace

rules::Rule legacy_typing_form() {
    return {.name = "legacy-typing-form", .needs = {Need::LegacyForms}, .check = check_legacy_typing_form};
}

}  // namespace docent::checks::typing
