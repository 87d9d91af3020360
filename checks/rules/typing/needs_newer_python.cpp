// needs-newer-python: the oldest Python that the project supports cannot import the module.
#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "checks/fixes/import_layout.hpp"
#include "checks/project/file_roles.hpp"
#include "checks/python/semantic/bindings.hpp"
#include "checks/rules/typing/guard.hpp"
#include "checks/rules/typing/sites.hpp"
#include "checks/rules/typing/syntax.hpp"
#include "checks/rules/typing/table.hpp"

namespace docent::checks::typing {

namespace {

using rules::Remark;

/// N of the first Python 3.N that has this module or this name of `typing`; 0 if all have it.
int first_minor_with(std::string_view dotted) {
    static const std::pair<int, RE2> kArrivals[] = {
        {8,
         R"(typing\.(Literal|[fF]inal|Protocol|TypedDict|runtime_checkable|get_args|get_origin|SupportsIndex))"},
        {9, R"(typing\.Annotated|zoneinfo|graphlib)"},
        {10, R"(typing\.(TypeAlias|TypeGuard|ParamSpec(Args|Kwargs)?|Concatenate|is_typeddict))"},
        {11,
         R"(typing\.(Self|Never|LiteralString|(Not)?Required|TypeVarTuple|Unpack|assert_never|assert_type|)"
         R"(reveal_type|dataclass_transform|(get|clear)_overloads)|tomllib)"},
        {12, R"(typing\.(override|TypeAliasType))"},
        {13, R"(typing\.(TypeIs|ReadOnly|NoDefault|get_protocol_members|is_protocol))"},
        {14, R"(typing\.evaluate_forward_ref|annotationlib)"}};
    for (const auto& [minor, names] : kArrivals) {
        if (RE2::FullMatch(dotted, names)) return minor;
    }
    return 0;
}

/// Whether importing the module always evaluates it. A condition may be a test of the version.
bool always_runs(const Node& node) {
    for (const Node* each = &node; each->parent != nullptr; each = each->parent) {
        const Node& outer = *each->parent;
        if (outer.is(Ast::If, Ast::IfExp, Ast::Try, Ast::With, Ast::Lambda, Ast::BoolOp) ||
            (outer.is_function() && each->field == Field::Body))
            return false;
    }
    return true;
}

/// What an expression outside annotations needs, as in an alias or a base class.
int minor_for_value(const Module& module, const Node& node) {
    static const RE2 kClass("bool|bytes|complex|dict|float|frozenset|int|list|set|str|tuple|type");
    const auto is_class = [&](const Node* part) {
        return part->is(Ast::Name) && RE2::FullMatch(part->id(), kClass) &&
               !standard_name(module, *part).empty() &&
               !semantic::all_bindings(module.root()).contains(part->id());
    };
    if (node.is(Ast::Subscript) && is_class(node.child(Field::Value))) return 9;
    const bool is_union =
        node.is(Ast::BinOp) && node.op == Op::BitOr && std::ranges::any_of(node.nodes, is_class) &&
        std::ranges::all_of(node.nodes, [&](const Node* side) { return side->is_none() || is_class(side); });
    return is_union ? 10 : 0;
}

/// Expressions that ruff does not look at: `typing.Self`, and generics and unions outside annotations.
std::vector<const Node*> newer_expressions(const Module& module, int oldest) {
    const bool deferred = module.resolve("annotations") == "__future__.annotations";
    std::vector<const Node*> found;
    walk(module.root(), [&](const Node& node) {
        if (!node.is(Ast::Attribute, Ast::Subscript, Ast::BinOp)) return true;
        if (!always_runs(node) || (deferred && in_annotation(node))) return false;
        int minor = node.is(Ast::Attribute) ? first_minor_with(module.resolve(dotted_name(&node))) : 0;
        if (!node.is(Ast::Attribute) && !in_annotation(node)) minor = minor_for_value(module, node);
        if (minor > oldest) found.push_back(&node);
        return minor <= oldest;
    });
    return found;
}

/// By the place of their statement.
std::map<Position, std::vector<const Import*>> newer_imports(const Module& module, int oldest) {
    std::map<Position, std::vector<const Import*>> found;
    for (const Import& import : module.imports()) {
        const int minor =
            first_minor_with(import.module == "typing" ? "typing." + import.name : import.module);
        if (minor > oldest && import.statement->parent == &module.root())
            found[import.statement->span.begin].push_back(&import);
    }
    return found;
}

std::optional<Proposal> from_backport(const rules::Facts& facts, const ChangedFile& file,
                                      const std::vector<const Import*>& imports) {
    const Import& first = *imports.front();
    if (first.module != "typing") return std::nullopt;
    const auto& declared = facts.change.head->layout().subproject_of(file.path).dependencies;
    if (!declared || !std::ranges::contains(*declared, "typing-extensions"))
        return import_for_types_only(facts, file, imports, "typing_extensions");
    if (!stands_alone(*file.head, *first.statement)) return std::nullopt;
    const auto [moved, kept] = part_aliases(*file.head, imports);
    const std::string statement = fixes::from_import("typing_extensions", moved, "", false);
    return Proposal{.splices = {{first.statement->span,
                                 kept.empty() ? statement : import_of(first, kept) + "\n\n" + statement}}};
}

std::vector<Remark> find_newer(const rules::Facts& facts, const ChangedFile& file, int oldest) {
    const Module& module = *file.head;
    // A module that already needs a newer Python is imported only there.
    if (file.base &&
        !(newer_imports(*file.base, oldest).empty() && newer_expressions(*file.base, oldest).empty()))
        return {};
    std::map<int, Remark> by_line;
    const auto add = [&](const Node& node, std::string written, const char* key,
                         std::optional<Proposal> proposal) {
        const int line = node.span.begin.line;
        if (!file.touched(node.span.lines()) &&
            (!file.base || file.base->resolve("annotations") == module.resolve("annotations")))
            return;
        by_line.try_emplace(
            line, Remark{.path = file.path,
                         .lines = {line, line},
                         .subject = written,
                         .message = {key, {{"written", written}, {"version", fmt::format("3.{}", oldest)}}},
                         .proposal = std::move(proposal)});
    };
    const auto add_expression = [&](const Node& node) {
        const bool may_defer = in_annotation(node) && !reads_annotations(module);
        add(node, std::string(module.source(node)),
            may_defer ? "needs_newer_python.annotation" : "needs_newer_python.value",
            may_defer ? std::optional(Proposal{.imports = {{"__future__", "annotations"}}}) : std::nullopt);
    };
    for (const auto& imports : newer_imports(module, oldest) | std::views::values) {
        const Import& first = *imports.front();
        const bool is_name = first.module == "typing";
        add(*first.alias, is_name ? "typing." + first.name : first.module,
            is_name ? "needs_newer_python.name" : "needs_newer_python.module",
            from_backport(facts, file, imports));
    }
    for (const Node* node : newer_expressions(module, oldest)) add_expression(*node);
    const auto lints = facts.typing.lints.find(file.path);
    for (const Lint& lint : lints == facts.typing.lints.end() ? std::vector<Lint>{} : lints->second) {
        const Node* node = &node_covering(module.root(), lint.span);
        if (node->field == Field::Value && node->parent->is(Ast::Subscript)) node = node->parent;
        if (lint.kind == Lint::Kind::NewerSyntax && always_runs(*node)) add_expression(*node);
    }
    return {std::from_range, by_line | std::views::values};
}

std::vector<Remark> check_needs_newer_python(const rules::Facts& facts) {
    std::vector<Remark> remarks;
    for (const ChangedFile& file : facts.change.files) {
        const auto oldest = promised_minor(facts.change, file.path);
        if (oldest && is_shipped(*facts.change.head, file.path))
            remarks.append_range(find_newer(facts, file, *oldest));
    }
    return remarks;
}

}  // namespace

rules::Rule needs_newer_python() {
    return {.name = "needs-newer-python",
            .in_default_preset = true,
            .severity = Severity::Error,
            .needs = {Need::NewerSyntax},
            .check = check_needs_newer_python,
            .outranks = {"type-error", "invalid-annotation"}};
}

}  // namespace docent::checks::typing
