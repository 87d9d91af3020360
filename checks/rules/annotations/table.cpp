#include "checks/rules/annotations/table.hpp"

namespace docent::checks::rules {
namespace annotations {
Rule needless_annotation();
Rule runtime_change();
Rule param_type_contradicted();
Rule return_type_contradicted();
Rule phantom_attribute();
Rule missing_annotation();
Rule needless_any();
Rule missing_instance_attribute();
Rule annotation_style();
Rule typeddict_optional_keys();
Rule prefer_typeddict();
Rule prefer_literal();
Rule prefer_abstract_param();
}  // namespace annotations

std::vector<Rule> annotation_rules() {
    using namespace annotations;
    return {needless_annotation(),
            runtime_change(),
            param_type_contradicted(),
            return_type_contradicted(),
            phantom_attribute(),
            missing_annotation(),
            needless_any(),
            missing_instance_attribute(),
            annotation_style(),
            typeddict_optional_keys(),
            prefer_typeddict(),
            prefer_literal(),
            prefer_abstract_param()};
}

}  // namespace docent::checks::rules
