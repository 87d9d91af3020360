#include "checks/rules/annotations/reviewed_file.hpp"

#include <algorithm>

#include "checks/python/types/annotation_text.hpp"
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

std::optional<Proposal> ReviewedFile::retype(const Node& annotation, const Type& type) const {
    auto written = write_annotation(type, scope, annotation.span.begin.line);
    const std::string_view old = module.source(annotation);
    if (!written || written->text == old) return std::nullopt;
    // The `str` of `str | None` and the `list[` of `list[float]` stay, for another rule's fix to replace.
    const std::string_view head = old.substr(0, old.contains('[') ? old.find('[') + 1 : old.size());
    const bool keeps_head =
        written->text.starts_with(old.contains('[') ? std::string(head) : std::string(head) + " |");
    const std::size_t kept = keeps_head ? head.size() : 0;
    const Text& text = module.text();
    const Span span{text.position(text.offset(annotation.span.begin) + kept), annotation.span.end};
    return Proposal{.splices = {{span, written->text.substr(kept)}}, .imports = std::move(written->imports)};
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
