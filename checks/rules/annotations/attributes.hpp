// Where a class gets its attributes.
#pragma once

#include "checks/python/types/scope.hpp"

namespace docent::checks::rules::annotations {

/// Whether declarations in the class body may be fields, which something other than its methods acts on.
[[nodiscard]] bool has_fields(const Definition& class_def, const evidence::Lineage& lineage);
[[nodiscard]] std::vector<const Node*> stores_of(const Module& module, const Node& class_def,
                                                 std::string_view name);
[[nodiscard]] bool provides(const evidence::Binding& class_def, std::string_view name);

}  // namespace docent::checks::rules::annotations
