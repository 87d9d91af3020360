// The house style: internal TypedDicts start with an underscore, and None comes last in a union.
#include <algorithm>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"
#include "checks/python/types/docstring.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

bool imports_name(const Module& module, std::string_view name) {
    return std::ranges::contains(module.imports(), name, &Import::name);
}

/// Whether `__all__`, the package, an example or another file of the change offers or uses the name.
bool is_exported(const ReviewedFile& reviewed, std::string_view name) {
    const Change& change = reviewed.facts.change;
    const std::string& path = reviewed.file.path;
    const auto uses_it = [&](const examples::Block& block) {
        return block.path == path && block.code != nullptr && has_word(block.code->text().str(), name);
    };
    if (std::ranges::contains(exports(reviewed.module), name) ||
        std::ranges::any_of(reviewed.facts.catalogue.blocks, uses_it) ||
        std::ranges::any_of(change.files,
                            [&](const ChangedFile& other) { return imports_name(*other.head, name); })) {
        return true;
    }
    const std::string package = path.substr(0, path.rfind('/') + 1) + "__init__.py";
    return package != path && has_word(change.head->files().read(package).value_or(""), name);
}

bool is_internal(const ReviewedFile& reviewed, const Node& statement, std::string_view name) {
    std::vector<const Node*> uses = mentions(reviewed.module.root(), name);
    std::erase_if(uses, [](const Node* use) { return !is_load(*use) || use->field == Field::Bases; });
    const bool only_annotates = !uses.empty() && std::ranges::all_of(uses, [](const Node* use) {
        return in_annotation(*use) || under_type_checking(*use);
    });
    return (under_type_checking(statement) || only_annotates) && !is_exported(reviewed, name);
}

/// Puts an underscore before the name where it is defined and wherever it is used, quoted or not.
Proposal underscore(const Module& module, const Node& statement, std::string_view name) {
    const Text& text = module.text();
    Proposal proposal;
    const auto mark = [&](const Node& node, bool only_first) {
        const std::string_view source = module.source(node);
        for (std::size_t at = source.find(name); at != std::string_view::npos;
             at = source.find(name, at + 1)) {
            const std::size_t from = at == 0 ? 0 : at - 1;
            if (!has_word(source.substr(from, at - from + name.size() + 1), name)) continue;
            const Position place = text.position(text.offset(node.span.begin) + at);
            proposal.splices.push_back({{place, {place.line, place.column + static_cast<int>(name.size())}},
                                        "_" + std::string(name)});
            if (only_first) return;
        }
    };
    mark(statement.is(Ast::ClassDef) ? statement : *statement.child(Field::Value), true);
    walk(module.root(), [&](const Node& node) {
        if (is_name(&node, name) ||
            (node.is_string() && (in_annotation(node) || callee(*node.parent) == "cast")))
            mark(node, false);
        return true;
    });
    return proposal;
}

/// The name of the TypedDict that a statement at the top of the module defines, or nothing.
std::string_view typeddict_name(const Scope& scope, const Node& statement) {
    std::string_view name;
    if (statement.is(Ast::ClassDef) && statement.child(Field::Bases) != nullptr) {
        name = statement.name();
    } else if (statement.is(Ast::Assign) && callee(*statement.child(Field::Value)) == "TypedDict") {
        name = statement.child(Field::Targets)->id();
    }
    if (name.starts_with('_') || scope.own(name) != &statement) return {};
    return statement.is(Ast::Assign) || scope.lineage(statement).includes("TypedDict") ? name
                                                                                       : std::string_view();
}

std::optional<Remark> unmarked_typeddict(const ReviewedFile& reviewed, const Node& statement) {
    const std::string name(typeddict_name(reviewed.scope, statement));
    if (name.empty() || reviewed.scope.binds("_" + name) || !is_internal(reviewed, statement, name))
        return std::nullopt;
    // Renaming one that was there before could break its users.
    if (reviewed.file.base != nullptr && reviewed.file.base->find(name) != nullptr) return std::nullopt;
    return Remark{
        .lines = {statement.span.begin.line, statement.span.begin.line},
        .subject = name,
        .message = {.key = "annotations.typeddict_name", .args = {{"name", name}, {"better", "_" + name}}},
        .proposal = underscore(reviewed.module, statement, name)};
}

std::vector<const Node*> alternatives(const Node& node) {
    if (!node.is(Ast::BinOp)) return {&node};
    std::vector<const Node*> found = alternatives(*node.nodes.front());
    found.append_range(alternatives(*node.nodes.back()));
    return found;
}

std::optional<Remark> misplaced_none(const Module& module, const Node& node) {
    const bool with_bars = node.is(Ast::BinOp) && !node.parent->is(Ast::BinOp);
    const bool in_brackets = node.is(Ast::Tuple) && node.field == Field::Slice &&
                             last_part(dotted_name(node.parent->child(Field::Value))) == "Union";
    if ((!with_bars && !in_brackets) || !in_annotation(node)) return std::nullopt;
    const std::vector<const Node*> options = with_bars ? alternatives(node) : node.nodes;
    const auto none = std::ranges::find_if(options, &Node::is_none);
    if (none == options.end() || options.back()->is_none()) return std::nullopt;
    const Position end = options.back()->span.end;
    const std::string written(module.source(node));
    // Two small edits leave the other members free for other fixes.
    return Remark{.lines = node.span.lines(),
                  .subject = std::string(node.parent->arg()) + written,
                  .message = {.key = "annotations.none_last", .args = {{"declared", written}}},
                  .proposal = Proposal{.splices = {{{(*none)->span.begin, (*(none + 1))->span.begin}, ""},
                                                   {{end, end}, with_bars ? " | None" : ", None"}}}};
}

std::vector<Remark> check_annotation_style(const ReviewedFile& reviewed) {
    std::vector<Remark> remarks;
    walk(reviewed.module.root(), [&](const Node& node) {
        if (!node.is(Ast::ClassDef, Ast::Assign, Ast::BinOp, Ast::Tuple)) return true;
        const bool is_statement = node.is(Ast::ClassDef) || node.is(Ast::Assign);
        const LineRange lines =
            is_statement ? LineRange{node.span.begin.line, node.span.begin.line} : node.span.lines();
        if (!reviewed.file.wrote(lines)) return true;
        if (auto remark =
                is_statement ? unmarked_typeddict(reviewed, node) : misplaced_none(reviewed.module, node)) {
            remarks.push_back(std::move(*remark));
        }
        return true;
    });
    return remarks;
}

}  // namespace

Rule annotation_style() {
    return {.name = "annotation-style", .check = per_file<check_annotation_style>};
}

}  // namespace docent::checks::rules::annotations
