#include "checks/rules/annotations/table.hpp"

#include <algorithm>

#include "checks/python/semantic/signature.hpp"

namespace docent::checks::rules {
namespace annotations {
Rule needless_annotation();
Rule runtime_change();
Rule param_type_contradicted();
Rule return_type_contradicted();
Rule phantom_attribute();
Rule missing_annotation();
Rule missing_instance_attribute();
Rule annotation_style();
Rule typeddict_optional_keys();
Rule prefer_typeddict();
Rule prefer_literal();
Rule prefer_abstract_param();
}  // namespace annotations

std::vector<Rule> annotation_rules() {
    using namespace annotations;
    return {needless_annotation(),        runtime_change(),    param_type_contradicted(),
            return_type_contradicted(),   phantom_attribute(), missing_annotation(),
            missing_instance_attribute(), annotation_style(),  typeddict_optional_keys(),
            prefer_typeddict(),           prefer_literal(),    prefer_abstract_param()};
}

std::vector<std::string> unannotated(const ChangedFile& file, const Project* project) {
    if (project != nullptr && project->files().is_file(file.path + "i")) return {};
    std::vector<std::string> names;
    for (const Definition& function : file.head->definitions()) {
        if (semantic::lacks_annotations(*file.head, function) && semantic::is_public(*file.head, function) &&
            !std::ranges::contains(names, function.name))
            names.push_back(function.name);
    }
    return names;
}

}  // namespace docent::checks::rules
