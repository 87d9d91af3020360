// missing-instance-attribute: an attribute that is set but never declared.
#include <algorithm>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include "checks/python/semantic/uses.hpp"
#include "checks/python/types/annotation_text.hpp"
#include "checks/python/types/inference.hpp"
#include "checks/python/types/verdicts.hpp"
#include "checks/rules/annotations/attributes.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {
namespace {

using namespace evidence;

/// The first assignment to each public attribute that nothing declares.
std::vector<const Node*> undeclared_attributes(const Scope& scope, const Definition& class_def) {
    std::vector<const Node*> found;
    std::vector<const Node*> uses = self_attributes(scope.module(), *class_def.node);
    std::set<std::string_view> seen;
    for (const Node* use : uses) {
        if (use->parent->is(Ast::AnnAssign) && !is_load(*use)) seen.insert(use->attr());
    }
    for (const Node* use : uses) {
        const std::string_view name = use->attr();
        if (use->context != Context::Store || use->parent->is(Ast::AugAssign) || name.starts_with('_') ||
            !seen.insert(name).second)
            continue;
        if (class_member(*class_def.node, name) == nullptr) found.push_back(use);
    }
    if (found.empty()) return {};
    const Lineage lineage = scope.lineage(*class_def.node);
    if (has_fields(class_def, lineage)) return {};
    std::erase_if(found, [&](const Node* store) {
        // Outside `__init__` it may be an attribute of a base that cannot be seen.
        const bool in_init = scope.module().definition_at(store->span.begin.line).name.ends_with(".__init__");
        return (!in_init && !lineage.rest.empty()) ||
               std::ranges::any_of(lineage.classes,
                                   [&](const Binding& base) { return provides(base, store->attr()); });
    });
    return found;
}

/// What a plain assignment stores, or the matching part of `a, b = x, y`.
const Node* stored_value(const Node& store) {
    const Node* values = store.parent->is(Ast::Tuple) ? assigned_value(*store.parent) : nullptr;
    if (values == nullptr) return assigned_value(store);
    const auto& targets = store.parent->nodes;
    if (!values->is(Ast::Tuple) || values->nodes.size() != targets.size()) return nullptr;
    return values->nodes[static_cast<std::size_t>(std::ranges::find(targets, &store) - targets.begin())];
}

/// A parameter whose annotation is contradicted counts with the type that it should have.
Type stored_type(const ReviewedFile& reviewed, const Node& store) {
    const Node* value = stored_value(store);
    if (value == nullptr) return {};
    const Definition& method = reviewed.module.definition_at(store.span.begin.line);
    if (const auto given = parameter(method, value->id()); given && reviewed.typed(method, *given)) {
        if (auto found = weigh_parameter(reviewed.facts.usage, subject_of(reviewed.scope, method), *given))
            return found->better;
    }
    return Inference(reviewed.scope).of(*value);
}

AnnotationText attribute_type(const ReviewedFile& reviewed, const Definition& class_def,
                              std::string_view name) {
    std::vector<Type> types;
    for (const Node* store : stores_of(reviewed.module, *class_def.node, name)) {
        if (!store->parent->is(Ast::AugAssign)) types.push_back(stored_type(reviewed, *store));
    }
    // Like a type checker, go by the first value where later ones cannot be told.
    if (types.front().known() && !types.front().is("None"))
        std::erase_if(types, [](const Type& type) { return !type.known(); });
    const Type type = types.size() == 1 ? types.front() : union_of(types);
    const auto written =
        type.is("None") ? std::nullopt : write_annotation(type, reviewed.scope, class_def.lines.first);
    return written.value_or(AnnotationText{"Any", {{"typing", "Any"}}});
}

/// Below the declarations that the class has, or else below its docstring.
Proposal declare(const ReviewedFile& reviewed, const Definition& class_def,
                 const std::vector<std::string_view>& names) {
    const Module& module = reviewed.module;
    const auto body = class_def.node->children(Field::Body);
    const auto next = std::ranges::find_if(body, [](const Node* statement) {
        return !statement->is(Ast::AnnAssign) && !is_docstring(*statement);
    });
    const Node* previous = next == body.begin() ? nullptr : *(next - 1);
    const int line =
        (previous == nullptr ? header(module, class_def).span.end.line : previous->span.end.line) + 1;

    Proposal proposal;
    std::string text = previous != nullptr && is_docstring(*previous) ? "\n" : "";
    for (const std::string_view name : names) {
        const AnnotationText type = attribute_type(reviewed, class_def, name);
        absl::StrAppend(&text, module.text().indent(body.back()->span.begin.line), name, ": ", type.text,
                        "\n");
        proposal.imports.append_range(type.imports);
    }
    if (!module.text().line(line).empty()) text += "\n";
    proposal.splices.push_back({{{line, 0}, {line, 0}}, std::move(text)});
    return proposal;
}

std::vector<Remark> check_missing_instance_attribute(const ReviewedFile& reviewed) {
    const ChangedFile& file = reviewed.file;
    if (!reviewed.is_annotated() || reviewed.facts.change.head->files().is_file(file.path + "i")) return {};
    const bool whole_file = reviewed.is_being_annotated();
    std::vector<Remark> remarks;
    for (const Definition& class_def : reviewed.module.definitions()) {
        if (!class_def.is_class() || !file.wrote(class_def.lines) || !is_public(reviewed.module, class_def))
            continue;
        const auto is_typed = [](const Definition* method) { return !annotations_of(*method).empty(); };
        if (std::ranges::none_of(methods(reviewed.module, *class_def.node), is_typed)) continue;
        std::vector<const Node*> stores = undeclared_attributes(reviewed.scope, class_def);
        if (!whole_file)
            std::erase_if(stores, [&](const Node* store) { return !file.wrote(store->span.lines()); });
        if (stores.empty()) continue;
        std::vector<std::string_view> names;
        names.reserve(stores.size());
        for (const Node* store : stores) names.push_back(store->attr());
        const Definition& method = reviewed.module.definition_at(stores.front()->span.begin.line);
        const LineRange signature = header(reviewed.module, method).span.lines();
        remarks.push_back(
            {.lines = stores.front()->span.lines(),
             .message = {.key = "annotations.missing_attribute",
                         .args = {{"class", class_def.name}, {"names", absl::StrJoin(names, "\n")}}},
             .proposal = declare(reviewed, class_def, names),
             .cause = file.wrote(signature) ? std::optional(signature) : std::nullopt});
    }
    return remarks;
}

}  // namespace

Rule missing_instance_attribute() {
    return {.name = "missing-instance-attribute", .check = per_file<check_missing_instance_attribute>};
}

}  // namespace docent::checks::rules::annotations
