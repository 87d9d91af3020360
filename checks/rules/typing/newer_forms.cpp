#include "checks/rules/typing/newer_forms.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "checks/python/semantic/bindings.hpp"
#include "checks/python/semantic/evaluation.hpp"
#include "checks/rules/typing/syntax.hpp"

namespace docent::checks::typing {

namespace {

bool is_builtin_class(const Module& module, const Node& node) {
    static const RE2 kClass("bool|bytes|complex|dict|float|frozenset|int|list|set|str|tuple|type");
    return node.is(Ast::Name) && RE2::FullMatch(node.id(), kClass) &&
           !semantic::all_bindings(module.root()).contains(node.id());
}

bool is_union(const Node& node) {
    return node.is(Ast::BinOp) && node.op == Op::BitOr;
}

/// Whether it is None, or is written as a class is.
bool looks_like_a_type(const Module& module, const Node& node) {
    static const RE2 kClassName("_*[A-Z].*[a-z].*");
    if (is_union(node))
        return std::ranges::all_of(node.nodes,
                                   [&](const Node* side) { return looks_like_a_type(module, *side); });
    if (node.is(Ast::Subscript)) return looks_like_a_type(module, *node.child(Field::Value));
    return node.is_none() || RE2::FullMatch(node.last_name(), kClassName) || is_builtin_class(module, node);
}

/// Flags and queries are joined with `|` too, but not to None or to a builtin class.
bool joins_types(const Module& module, const Node& node) {
    const auto is_telling = [&](const Node* side) {
        const Node& head = side->is(Ast::Subscript) ? *side->child(Field::Value) : *side;
        return side->is_none() || is_builtin_class(module, head) || joins_types(module, *side);
    };
    if (!is_union(node) || !looks_like_a_type(module, node)) return false;
    const Node* declared = node.parent->child(Field::Annotation);
    return (declared != nullptr && declared->last_name() == "TypeAlias") ||
           std::ranges::any_of(node.nodes, is_telling);
}

/// What a generic or a union needs.
int minor_for_type(const Module& module, const Node& node) {
    if (joins_types(module, node)) return semantic::kMinorWithUnions;
    if (!node.is(Ast::Subscript)) return 0;
    const Node& generic = *node.child(Field::Value);
    return is_builtin_class(module, generic) ||
                   module.resolve(dotted_name(&generic)).starts_with("collections.abc.")
               ? semantic::kMinorWithGenerics
               : 0;
}

bool is_model(const Module& module, const Definition& definition) {
    static const RE2 kModel(R"(pydantic(_settings)?\.(\w+\.)*Base(Model|Settings))");
    return definition.is_class() && !definition.inner && definition.node->parent == &module.root() &&
           std::ranges::any_of(definition.node->children(Field::Bases), [&](const Node* base) {
               const Definition* own = module.find(dotted_name(base));
               return own != nullptr && own->lines.last < definition.lines.first
                          ? is_model(module, *own)
                          : RE2::FullMatch(module.resolve(dotted_name(base)), kModel);
           });
}

/// Whether an old Python may have left the function before it gets to that line.
bool may_have_left(const Module& module, const Node& function, int line) {
    static const RE2 kTestsVersion(R"(version_info|\bPY_?\d)");
    static const RE2 kTestsFeature(R"(\b(hasattr|getattr)\(|\b_*[A-Z][A-Z\d_]+\b)");
    return RE2::PartialMatch(module.source(function), kTestsVersion) ||
           std::ranges::any_of(find_all(function, Ast::If), [&](const Node* test) {
               return test->span.end.line < line &&
                      RE2::PartialMatch(module.source(*test->child(Field::Test)), kTestsFeature);
           });
}

/// Every version of Python runs on that system.
bool only_tests_system(const Module& module, const Node& node) {
    static const RE2 kSystem(R"((sys\.platform|os\.name) *[!=]= *["']\w+["'])");
    return node.is(Ast::If) && RE2::FullMatch(module.source(*node.child(Field::Test)), kSystem);
}

}  // namespace

bool is_surely_evaluated(const Module& module, const Node& node) {
    if (in_annotation(node) && semantic::is_deferred(module)) return false;
    bool of_variable = false;
    for (const Node* each = &node; each->parent != nullptr; each = each->parent) {
        const Node& outer = *each->parent;
        if (outer.is(Ast::If, Ast::IfExp, Ast::Try, Ast::With, Ast::Lambda, Ast::BoolOp, Ast::TypeAlias) &&
            !only_tests_system(module, outer))
            return false;
        of_variable = (of_variable && !outer.is(Ast::ClassDef)) ||
                      (outer.is(Ast::AnnAssign) && each->field == Field::Annotation);
        // Python skips a local variable's annotation.
        if (outer.is_function() && each->field == Field::Body &&
            (of_variable || may_have_left(module, outer, node.span.begin.line)))
            return false;
    }
    return true;
}

std::map<Position, std::vector<const Import*>> newer_imports(const Module& module, int oldest) {
    std::map<Position, std::vector<const Import*>> found;
    for (const Import& import : module.imports()) {
        const int minor =
            semantic::first_minor_with(import.module == "typing" ? "typing." + import.name : import.module);
        if (minor > oldest && import.statement->parent == &module.root())
            found[import.statement->span.begin].push_back(&import);
    }
    return found;
}

std::vector<const Node*> newer_expressions(const Module& module, int oldest) {
    std::vector<const Node*> found;
    walk(module.root(), [&](const Node& node) {
        int minor = 0;
        if (node.is(Ast::Attribute)) {
            minor = semantic::first_minor_with(module.resolve(dotted_name(&node)));
        } else if (oldest < semantic::kMinorWithUnions && node.is(Ast::Subscript, Ast::BinOp) &&
                   !in_annotation(node)) {
            minor = minor_for_type(module, node);
        }
        if (minor > oldest && is_surely_evaluated(module, node)) found.push_back(&node);
        return minor <= oldest;
    });
    return found;
}

std::vector<const Node*> newer_fields(const Module& module, int oldest) {
    std::vector<const Node*> found;
    if (oldest >= semantic::kMinorWithUnions || !semantic::is_deferred(module)) return found;
    for (const Definition& model : module.definitions()) {
        if (!is_model(module, model)) continue;
        for (const Node* field : model.node->children(Field::Body)) {
            // Private attributes and class variables are no fields.
            if (!field->is(Ast::AnnAssign) || field->child(Field::Target)->id().starts_with('_') ||
                module.source(*field->child(Field::Annotation)).contains("ClassVar"))
                continue;
            walk(*field->child(Field::Annotation), [&](const Node& node) {
                const bool is_newer = minor_for_type(module, node) > oldest;
                if (is_newer) found.push_back(&node);
                return !is_newer;
            });
        }
    }
    return found;
}

}  // namespace docent::checks::typing
