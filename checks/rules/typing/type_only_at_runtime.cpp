// type-only-at-runtime: an import or a TypedDict that only annotations use, outside TYPE_CHECKING.
#include <algorithm>
#include <map>

#include <absl/strings/str_join.h>

#include "checks/fixes/import_layout.hpp"
#include "checks/rules/typing/guard.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;
using Imports = std::vector<const Import*>;

const NeededImport kFlag{"typing", "TYPE_CHECKING"};

/// What ruff would move, by the line of its statement. ruff does not know the file's examples or its base.
std::map<int, Imports> movable_imports(const rules::Facts& facts, const ChangedFile& file) {
    std::map<int, Imports> by_statement;
    const auto lints = facts.typing.lints.find(file.path);
    if (lints == facts.typing.lints.end()) return by_statement;
    for (const Import& import : file.head->imports()) {
        const auto flags = [&](const Lint& lint) {
            return lint.kind == Lint::Kind::TypeOnlyImport && overlap(lint.span, import.alias->span);
        };
        if (import.statement->parent == &file.head->root() && std::ranges::any_of(lints->second, flags) &&
            is_added(file, import) && is_type_only(facts, file, import.bound)) {
            by_statement[import.statement->span.begin.line].push_back(&import);
        }
    }
    return by_statement;
}

Proposal move_imports(const Module& module, const std::vector<Imports>& statements) {
    Proposal proposal;
    std::vector<GuardedImport> guarded;
    for (const Imports& imports : statements) {
        const Import& first = *imports.front();
        if (!stands_alone(module, *first.statement)) continue;
        const auto [moved, kept] = part_aliases(module, imports);
        proposal.splices.push_back(kept.empty() ? fixes::delete_statement(module, *first.statement)
                                                : keep_aliases(module, first, kept));
        guarded.push_back({first.module, import_of(first, moved)});
    }
    proposal.splices.append_range(add_to_guard(module, guarded));
    if (find_guard(module) == nullptr) proposal.imports = {kFlag};
    return proposal;
}

void add_imports(std::vector<Remark>& remarks, const rules::Facts& facts, const ChangedFile& file) {
    const Module& module = *file.head;
    const std::vector<Imports> all{std::from_range, movable_imports(facts, file) | std::views::values};
    for (const Imports& imports : all) {
        const auto bound = [](std::string* out, const Import* import) { *out += import->bound; };
        const std::string names = absl::StrJoin(imports, "\n", bound);
        Remark remark{
            .path = file.path,
            .lines = {imports.front()->alias->span.begin.line, imports.back()->alias->span.end.line},
            .subject = imports.front()->module,
            .message = {"type_only_at_runtime.import", {{"names", names}}}};
        // Imports that open a new block share one fix, or each would open its own.
        if (stands_alone(module, *imports.front()->statement)) {
            remark.proposal =
                move_imports(module, find_guard(module) == nullptr ? all : std::vector<Imports>{imports});
        }
        remarks.push_back(std::move(remark));
    }
}

bool is_typed_dict(const Module& module, const Definition& definition, int depth = 0) {
    constexpr int kMaxDepth = 8;
    return definition.is_class() && depth < kMaxDepth &&
           std::ranges::any_of(
               definition.node->children(Field::Bases),
               [&](const Node* base) {
                   const Definition* parent = base->is(Ast::Name) ? module.find(base->id()) : nullptr;
                   return parent != nullptr ? is_typed_dict(module, *parent, depth + 1)
                                            : standard_name(module, *base) == "TypedDict";
               });
}

/// Indents the class where it stands, so that other fixes to its lines still apply, and under the guard
/// just above if there is one.
Proposal guard_in_place(const Module& module, const Definition& definition, bool follows_guard) {
    const Text& text = module.text();
    const int first = definition.lines.first;
    const std::string indent(text.indent(definition.node->child(Field::Body)->span.begin.line));
    Proposal proposal;
    if (!follows_guard) proposal.imports = {kFlag};
    if (follows_guard && text.line(first - 1).empty() && text.line(first - 2).empty()) {
        proposal.splices.push_back({whole_lines({first - 1, first - 1}), ""});
    }
    for (int line = first; line <= definition.lines.last; ++line) {
        const std::string opening = line == first && !follows_guard ? "if TYPE_CHECKING:\n\n" : "";
        if (!text.line(line).empty()) proposal.splices.push_back({{{line, 0}, {line, 0}}, opening + indent});
    }
    return proposal;
}

Proposal move_class(const Module& module, const Definition& definition) {
    const Node* guard = find_guard(module);
    const auto& statements = module.root().nodes;
    const bool usable =
        guard != nullptr && guard->child(Field::Orelse) == nullptr && guard->span < definition.node->span;
    const bool follows = usable && std::ranges::find(statements, guard)[1] == definition.node;
    // A public name is about to be changed by annotation-style, which needs the class to stay where it is.
    if (!usable || follows || !definition.name.starts_with('_'))
        return guard_in_place(module, definition, follows);
    const Text& text = module.text();
    std::string moved = "\n";
    LineRange lines = definition.lines;
    for (int line = lines.first; line <= lines.last; ++line) {
        if (!text.line(line).empty()) moved += text.indent(guard->child(Field::Body)->span.begin.line);
        moved.append(text.line(line)).push_back('\n');
    }
    while (lines.last < text.line_count() && text.line(lines.last + 1).empty()) ++lines.last;
    const Position end{guard->span.end.line + 1, 0};
    return {.splices = {{{end, end}, moved}, {whole_lines(lines), ""}}};
}

void add_typed_dicts(std::vector<Remark>& remarks, const rules::Facts& facts, const ChangedFile& file) {
    const Module& module = *file.head;
    for (const Definition& definition : module.definitions()) {
        if (definition.node->parent != &module.root() || !is_typed_dict(module, definition)) continue;
        const Definition* before = file.before(definition);
        if ((before != nullptr && !under_type_checking(*before->node)) ||
            !is_type_only(facts, file, definition.name)) {
            continue;
        }
        // What a package's __init__ defines under a public name, it exports.
        if (file.path.ends_with("__init__.py") && !definition.name.starts_with('_')) continue;
        const int line = definition.node->span.begin.line;
        remarks.push_back({.path = file.path,
                           .lines = {line, line},
                           .message = {"type_only_at_runtime.typed_dict", {{"name", definition.name}}},
                           .proposal = move_class(module, definition)});
    }
}

std::vector<Remark> check_type_only_at_runtime(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        // What a package's __init__ imports, it exports.
        if (!file.path.ends_with("__init__.py")) add_imports(remarks, facts, file);
        add_typed_dicts(remarks, facts, file);
    }
    return remarks;
}

}  // namespace

rules::Rule type_only_at_runtime() {
    return {.name = "type-only-at-runtime",
            .needs = {Need::TypeOnlyImports},
            .check = check_type_only_at_runtime};
}

}  // namespace docent::checks::typing
