#include "checks/fixes/imports.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <re2/re2.h>

#include "checks/fixes/import_layout.hpp"

namespace docent::checks::fixes {

namespace {

const Node* guard_of(const Module& module) {
    const auto& statements = module.root().nodes;
    const auto found =
        std::ranges::find_if(statements, [](const Node* each) { return is_type_checking_block(*each); });
    return found == statements.end() ? nullptr : *found;
}

class ImportEditor {
public:
    ImportEditor(const Module& module, const Proposal& proposal, const ImportPolicy& policy)
        : module_(module), guard_(guard_of(module)), policy_(policy), spliced_(proposal.splices) {
        for (const NeededImport& needed : std::set(std::from_range, proposal.imports)) add(needed);
        if (!guarded_.empty()) add({"typing", "TYPE_CHECKING"});
        if (policy.keep_unused) return;
        remove_orphans();
        if (guard_is_emptied()) {
            std::erase_if(names_, [&](const auto& entry) { return entry.first->parent == guard_; });
            spliced_.push_back(added_.emplace_back(delete_statement(module, *guard_)));
            remove_orphans();
        }
    }

    [[nodiscard]] std::vector<Splice> splices() const {
        std::vector<Splice> all = added_;
        for (const auto& [statement, names] : names_) all.push_back(rewrite(*statement, names));
        for (const auto& [place, names] : fresh_) {
            const auto& [block, from] = place;
            all.push_back(insert_import(module_, *block, from, from_import(from, names, "", false)));
        }
        if (guarded_.empty()) return all;
        const Position at{line_for_guard(module_), 0};
        std::string block = "\nif TYPE_CHECKING:\n";
        for (const auto& [from, names] : guarded_)
            block += "    " + from_import(from, names, "    ", false) + "\n";
        all.push_back({{at, at}, block});
        return all;
    }

private:
    using Names = std::vector<std::string>;

    [[nodiscard]] bool is_spliced(Span span) const {
        return std::ranges::any_of(spliced_,
                                   [&](const Splice& splice) { return overlap(splice.span, span); });
    }

    /// Alone on its lines, at module level, with no comment to lose, and left alone by the fix.
    [[nodiscard]] bool may_rewrite(const Node& statement) const {
        const auto lines = module_.text().slice(whole_lines(statement.span.lines()));
        const bool top = statement.parent == &module_.root() ||
                         (statement.parent == guard_ && statement.field == Field::Body);
        return top && absl::StripAsciiWhitespace(lines) == module_.source(statement) &&
               !lines.contains('#') && !lines.contains('*') && !is_spliced(statement.span);
    }

    [[nodiscard]] bool is_bound(const std::string& name) const {
        return module_.find(name) != nullptr ||
               std::ranges::any_of(module_.imports(), [&](const Import& import) {
                   return import.bound == name && !is_spliced(import.alias->span) &&
                          module_.definition_at(import.statement->span.begin.line).parent == nullptr;
               });
    }

    Names& names_of(const Node& statement) {
        const auto [entry, is_new] = names_.try_emplace(&statement);
        if (is_new) {
            for (const Node* alias : statement.nodes) entry->second.emplace_back(module_.source(*alias));
        }
        return entry->second;
    }

    void add(const NeededImport& needed) {
        const std::string bound =
            needed.name.empty() ? needed.module.substr(0, needed.module.find('.')) : needed.name;
        needed_.insert(bound);
        if (is_bound(bound)) return;
        if (needed.name.empty()) {
            added_.push_back(
                insert_import(module_, module_.root(), needed.module, "import " + needed.module));
            return;
        }
        const bool deferred = module_.resolve("annotations") == "__future__.annotations";
        const bool may_guard = needed.type_only || (deferred && !needed.module.starts_with("typing") &&
                                                    needed.module != "__future__");
        for (const Import& import : module_.imports()) {
            const bool fits = !import.name.empty() && import.module == needed.module;
            const bool guarded = import.statement->parent == guard_;
            if (fits && may_rewrite(*import.statement) &&
                (needed.type_only ? guarded : deferred || !guarded)) {
                insert_sorted(names_of(*import.statement), needed.name);
                return;
            }
        }
        if (may_guard && guard_ == nullptr && (policy_.open_guard || needed.type_only)) {
            insert_sorted(guarded_[needed.module], needed.name);
            return;
        }
        insert_sorted(fresh_[{may_guard && guard_ != nullptr ? guard_ : &module_.root(), needed.module}],
                      needed.name);
    }

    /// Whether the fix takes away the last use of a name. Quoted annotations, `__all__` and examples use
    /// names.
    [[nodiscard]] bool is_orphaned(const std::string& name) const {
        const RE2 word("\\b" + RE2::QuoteMeta(name) + "\\b");
        const RE2 in_example(R"((?:>>>|\.\.\.) .*)" + word.pattern());
        if (std::ranges::any_of(spliced_,
                                [&](const Splice& each) { return RE2::PartialMatch(each.text, word); })) {
            return false;
        }
        bool lost = false;
        bool kept = needed_.contains(name) || policy_.spared.contains(name);
        walk(module_.root(), [&](const Node& node) {
            if (node.is(Ast::Name) && node.id() == name) (is_spliced(node.span) ? lost : kept) = true;
            if (node.is_string()) {
                kept |= RE2::PartialMatch(node.value(), is_docstring(*node.parent) ? in_example : word);
            }
            return !kept;
        });
        return lost && !kept;
    }

    void remove_orphans() {
        std::string removed;
        for (const Splice& splice : spliced_) removed += module_.text().slice(splice.span);
        for (const Import& import : module_.imports()) {
            // `import a as a` is how a stub exports a name.
            if (!removed.contains(import.bound) || import.alias->name() == import.alias->asname()) continue;
            if (may_rewrite(*import.statement) && is_orphaned(import.bound)) {
                std::erase(names_of(*import.statement), module_.source(*import.alias));
            }
        }
    }

    [[nodiscard]] bool guard_is_emptied() const {
        const auto is_deleted = [&](const Node* each) {
            return names_.contains(each) && names_.at(each).empty();
        };
        return guard_ != nullptr && guard_->child(Field::Orelse) == nullptr &&
               std::ranges::all_of(guard_->children(Field::Body), is_deleted) &&
               std::ranges::none_of(fresh_, [&](const auto& entry) { return entry.first.first == guard_; });
    }

    [[nodiscard]] Splice rewrite(const Node& statement, const Names& names) const {
        if (names.empty()) return delete_statement(module_, statement);
        if (statement.is(Ast::Import))
            return {statement.span, fmt::format("import {}", fmt::join(names, ", "))};
        const Import& import = *std::ranges::find(module_.imports(), &statement, &Import::statement);
        const LineRange lines = statement.span.lines();
        return {statement.span, from_import(import.module, names, module_.text().indent(lines.first),
                                            lines.first != lines.last)};
    }

    const Module& module_;
    const Node* guard_;
    const ImportPolicy& policy_;
    std::vector<Splice> spliced_;
    std::vector<Splice> added_;
    std::set<std::string> needed_;
    std::map<const Node*, Names> names_;                          // of statements that change
    std::map<std::pair<const Node*, std::string>, Names> fresh_;  // new statements, by block and module
    std::map<std::string, Names> guarded_;                        // those of a new TYPE_CHECKING block
};

}  // namespace

std::vector<Splice> import_splices(const Module& module, const Proposal& proposal,
                                   const ImportPolicy& policy) {
    return ImportEditor(module, proposal, policy).splices();
}

}  // namespace docent::checks::fixes
