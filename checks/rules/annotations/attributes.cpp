#include "checks/rules/annotations/attributes.hpp"

#include <algorithm>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/semantic/uses.hpp"
#include "checks/python/semantic/words.hpp"

namespace docent::checks::rules::annotations {

using namespace evidence;

bool has_fields(const Definition& class_def, const Lineage& lineage) {
    const auto is_field_maker = [](std::string_view name) {
        return one_of(last_part(name), {"Protocol", "TypedDict", "NamedTuple", "Struct"}) ||
               name.ends_with("Model") || name.ends_with("Settings") || name.ends_with("Enum");
    };
    return is_wrapped(class_def) || class_def.node->child(Field::Keywords) != nullptr ||
           std::ranges::any_of(lineage.rest, is_field_maker);
}

std::vector<const Node*> stores_of(const Module& module, const Node& class_def, std::string_view name) {
    std::vector<const Node*> stores = self_attributes(module, class_def);
    std::erase_if(stores,
                  [&](const Node* use) { return use->attr() != name || use->context != Context::Store; });
    return stores;
}

bool provides(const Binding& class_def, std::string_view name) {
    return class_member(*class_def.node, name) != nullptr ||
           !stores_of(class_def.scope->module(), *class_def.node, name).empty();
}

}  // namespace docent::checks::rules::annotations
