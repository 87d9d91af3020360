// What is left of code once all that serves only typing is taken out.
#pragma once

#include <string>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::rules::annotations {

/// The statements of one block, such as Body or Orelse, that do something at run time.
[[nodiscard]] std::vector<const Node*> running_statements(const Module& module, const Node& owner,
                                                          Field field);

/// The decorators, bases and class keywords that do.
[[nodiscard]] std::vector<const Node*> running_trimmings(const Node& definition);

/// Text that is equal for two nodes when they run alike. A nested definition counts by its name alone.
[[nodiscard]] std::string runtime_shape(const Module& module, const Node& node);

}  // namespace docent::checks::rules::annotations
