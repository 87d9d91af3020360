#include "checks/rules/typing/guard.hpp"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "checks/fixes/import_layout.hpp"
#include "checks/python/semantic/evaluation.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/typing/unit.hpp"

namespace docent::checks::typing {

namespace {

/// Pydantic and its like evaluate a class's annotations, and may be reached through a base of the project's.
bool may_be_a_field(const Module& module, const Node& use) {
    const Definition& owner = module.definition_at(use.span.begin.line);
    static const RE2 kModel("(Model|Schema|Settings|Struct|Base)$");
    return owner.is_class() && std::ranges::any_of(owner.node->children(Field::Bases), [&](const Node* base) {
               return RE2::PartialMatch(dotted_name(base), kModel);
           });
}

bool is_used_by_an_example(const rules::Facts& facts, const ChangedFile& file, std::string_view name) {
    const auto is_name = [&](const Node* node) { return node->id() == name; };
    return std::ranges::any_of(facts.catalogue.blocks, [&](const examples::Block& block) {
        if (block.path != file.path || !block.code) return false;
        const auto import = std::ranges::find(block.code->imports(), name, &Import::bound);
        if (import != block.code->imports().end()) return import->module == file.module.dotted;
        return std::ranges::any_of(find_all(block.code->root(), Ast::Name), is_name);
    });
}

bool is_imported_elsewhere(const rules::Facts& facts, const ChangedFile& file, std::string_view name) {
    return std::ranges::any_of(facts.change.files, [&](const ChangedFile& other) {
        return std::ranges::any_of(other.head->imports(), [&](const Import& import) {
            return import.name == name && absolute_module(other, import) == file.module.dotted &&
                   !under_type_checking(*import.statement);
        });
    });
}

}  // namespace

const Node* find_guard(const Module& module) {
    const auto& statements = module.root().nodes;
    const auto found =
        std::ranges::find_if(statements, [](const Node* each) { return is_type_checking_block(*each); });
    return found == statements.end() ? nullptr : *found;
}

bool is_type_only(const rules::Facts& facts, const ChangedFile& file, std::string_view name,
                  bool once_deferred) {
    const Module& module = *file.head;
    if (file.is_stub() || semantic::reads_annotations(module)) return false;
    const RE2 word(R"(\b)" + RE2::QuoteMeta(name) + R"(\b)");
    bool typed = false;
    bool evaluated = false;
    walk(module.root(), [&](const Node& node) {
        if (node.is_string() && in_annotation(node)) {
            typed |= RE2::PartialMatch(node.value(), word);
        } else if (node.is_string()) {
            evaluated |= node.value() == name && (node.parent->is(Ast::List) || node.parent->is(Ast::Tuple));
        } else if (node.id() == name && node.context == Context::Load) {
            const bool deferred = in_annotation(node) && (once_deferred || defers_annotations(file)) &&
                                  !may_be_a_field(module, node);
            (deferred || under_type_checking(node) ? typed : evaluated) = true;
        }
        return !evaluated;
    });
    return typed && !evaluated && !is_used_by_an_example(facts, file, name) &&
           !is_imported_elsewhere(facts, file, name);
}

std::vector<Splice> add_to_guard(const Module& module, const std::vector<GuardedImport>& imports) {
    const Node* guard = find_guard(module);
    const std::string indent(
        guard == nullptr ? "    " : module.text().indent(guard->child(Field::Body)->span.begin.line));
    std::vector<Splice> splices;
    std::string block = "\nif TYPE_CHECKING:\n";
    for (const GuardedImport& import : imports) {
        const std::string statement = absl::StrReplaceAll(import.statement, {{"\n", "\n" + indent}});
        if (guard != nullptr)
            splices.push_back(fixes::insert_import(module, *guard, import.module, statement));
        block += indent + statement + "\n";
    }
    if (guard != nullptr || imports.empty()) return splices;
    // Taking in the next line keeps the block below any import that another edit adds at the same place.
    const int line = fixes::line_for_guard(module);
    const std::string_view next = module.text().line(line);
    return {{whole_lines({line, line}), fmt::format("{}{}{}\n", block, next.empty() ? "" : "\n", next)}};
}

std::pair<std::vector<std::string>, std::vector<std::string>> part_aliases(
    const Module& module, const std::vector<const Import*>& imports) {
    std::vector<std::string> named;
    std::vector<std::string> others;
    for (const Node* alias : imports.front()->statement->nodes)
        (std::ranges::contains(imports, alias, &Import::alias) ? named : others)
            .emplace_back(module.source(*alias));
    return {named, others};
}

std::optional<Proposal> import_for_types_only(const rules::Facts& facts, const ChangedFile& file,
                                              const std::vector<const Import*>& imports,
                                              const std::string& home) {
    const Module& module = *file.head;
    Import first = *imports.front();
    const auto is_movable = [&](const Import* import) {
        return is_type_only(facts, file, import->bound, true);
    };
    if (!stands_alone(module, *first.statement) || !std::ranges::all_of(imports, is_movable))
        return std::nullopt;
    auto [moved, kept] = part_aliases(module, imports);
    Proposal proposal{.imports = {{"__future__", "annotations"}}};
    if (find_guard(module) == nullptr && module.resolve("TYPE_CHECKING") == "TYPE_CHECKING") {
        if (first.module == "typing" && !first.name.empty()) {
            fixes::insert_sorted(kept, "TYPE_CHECKING");
        } else {
            proposal.imports.push_back({"typing", "TYPE_CHECKING"});
        }
    }
    proposal.splices = {keep_aliases(module, first, kept)};
    first.module = home;
    proposal.splices.append_range(add_to_guard(module, {{home, import_of(first, moved)}}));
    // The imports that are put above the only one end in a gap already.
    if (kept.empty() && find_guard(module) == nullptr &&
        module.imports().front().statement == first.statement &&
        first.statement->span.end.line + 1 == fixes::line_after_imports(module))
        proposal.splices.back().text.erase(0, 1);
    return proposal;
}

std::string import_of(const Import& import, const std::vector<std::string>& aliases,
                      std::string_view indent) {
    if (import.name.empty()) return fmt::format("import {}", fmt::join(aliases, ", "));
    return fixes::from_import(import.module, aliases, indent, false);
}

Splice keep_aliases(const Module& module, const Import& import, const std::vector<std::string>& aliases) {
    const Node& statement = *import.statement;
    if (aliases.empty()) return {whole_lines(statement.span.lines()), ""};
    return {statement.span, import_of(import, aliases, module.text().indent(statement.span.begin.line))};
}

bool stands_alone(const Module& module, const Node& statement) {
    const std::string_view lines = module.text().slice(whole_lines(statement.span.lines()));
    return absl::StripAsciiWhitespace(lines) == module.source(statement) && !lines.contains('#');
}

bool is_added(const ChangedFile& file, const Import& import) {
    return !file.base || std::ranges::none_of(file.base->imports(), [&](const Import& old) {
        return old.bound == import.bound && old.module == import.module &&
               under_type_checking(*old.statement) == under_type_checking(*import.statement);
    });
}

}  // namespace docent::checks::typing
