#include "checks/rules/annotations/reviewed_file.hpp"

#include <algorithm>

#include "checks/python/types/type_text.hpp"

namespace docent::checks::rules::annotations {

using namespace evidence;

ReviewedFile::ReviewedFile(const Facts& all_facts, const ChangedFile& changed, Scopes& head, Scopes& base)
    : facts(all_facts),
      file(changed),
      module(*changed.head),
      scope(head.of(changed.path, changed.head)),
      base_(base) {}

std::vector<const Definition*> ReviewedFile::written_functions() const {
    std::vector<const Definition*> found;
    for (const Definition& definition : module.definitions()) {
        if (definition.is_function() && file.wrote(header(module, definition).span.lines()))
            found.push_back(&definition);
    }
    return found;
}

bool ReviewedFile::differs(const Node* annotation, const Node* earlier) const {
    if (annotation == nullptr || !file.wrote(annotation->span.lines())) return false;
    if (earlier == nullptr) return true;
    if (shape(*annotation) == shape(*earlier)) return false;
    const Scope& before = base_.of(file.base_path, file.base);
    return identity(read_annotation(scope, *annotation)) != identity(read_annotation(before, *earlier));
}

bool ReviewedFile::typed(const Definition& function, const Parameter& parameter) const {
    const Definition* before = file.before(function);
    if (before == nullptr || !before->is_function()) return differs(parameter.annotation, nullptr);
    auto earlier = semantic::parameter(*before, parameter.name);
    // A parameter that was only renamed keeps its place.
    for (const Parameter& other : parameters(*before)) {
        if (!earlier && other.position == parameter.position && !semantic::parameter(function, other.name))
            earlier = other;
    }
    return differs(parameter.annotation, earlier ? earlier->annotation : nullptr);
}

bool ReviewedFile::typed_result(const Definition& function) const {
    const Definition* before = file.before(function);
    return differs(function.node->child(Field::Returns),
                   before == nullptr ? nullptr : before->node->child(Field::Returns));
}

bool ReviewedFile::is_annotated() const {
    return std::ranges::any_of(written_functions(), [&](const Definition* function) {
        return typed_result(*function) ||
               std::ranges::any_of(parameters(*function),
                                   [&](const Parameter& given) { return typed(*function, given); });
    });
}

bool ReviewedFile::is_being_annotated() const {
    if (file.base == nullptr) return is_annotated();
    return std::ranges::any_of(
        written_functions(), [&](const Definition* function) { return gained_annotations(file, *function); });
}

bool is_test_file(std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py";
}

std::vector<const Node*> annotations_of(const Definition& function) {
    std::vector<const Node*> found;
    for (const Node* argument : function.node->child(Field::Args)->nodes)
        found.push_back(argument->child(Field::Annotation));
    found.push_back(function.node->child(Field::Returns));
    std::erase(found, nullptr);
    return found;
}

bool gained_annotations(const ChangedFile& file, const Definition& function) {
    const Definition* before = file.before(function);
    if (before == nullptr || !before->is_function()) return false;
    if (function.node->child(Field::Returns) != nullptr && before->node->child(Field::Returns) == nullptr)
        return true;
    return std::ranges::any_of(parameters(function), [&](const Parameter& given) {
        const auto earlier = parameter(*before, given.name);
        return given.annotation != nullptr && earlier && earlier->annotation == nullptr;
    });
}

}  // namespace docent::checks::rules::annotations
