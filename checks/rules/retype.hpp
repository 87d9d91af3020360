// Fixes that write a type in the place of an annotation.
#pragma once

#include "checks/python/types/scope.hpp"
#include "checks/rules/rule.hpp"

namespace docent::checks::rules {

/// With the imports that it needs. Nothing if the file cannot name the type, or says just that already.
[[nodiscard]] std::optional<Proposal> retype(const evidence::Scope& scope, const Node& annotation,
                                             const evidence::Type& type);

/// Adds the first few of `types` to the remark's fallbacks. `wording` gives the message for each.
void add_retypings(Remark& remark, const evidence::Scope& scope, const Node& annotation,
                   const std::vector<evidence::Type>& types,
                   const std::function<Message(const evidence::Type&)>& wording);

}  // namespace docent::checks::rules
