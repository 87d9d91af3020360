// The annotations that are only `Any`, and whether the evidence has a type for them.
#pragma once

#include <string_view>
#include <vector>

#include "checks/python/types/usage.hpp"
#include "checks/rules/annotations/reviewed_file.hpp"

namespace docent::checks::rules::annotations {

/// `Any`, quoted or not, alone or in a union. An alias of it has a name that says something.
[[nodiscard]] bool is_any(const Module& module, const Node& annotation);

/// An annotated parameter or result of a public function.
struct PublicSlot {
    const Definition* function = nullptr;
    std::optional<semantic::Parameter> parameter;  ///< Nothing for the result.
    const Node* annotation = nullptr;
    bool is_any = false;
};

/// Without those where `Any` is the custom or is excused: `*args` and `**kwargs`, the implementation of
/// overloads, an override, and a line with `# type: ignore`.
[[nodiscard]] std::vector<PublicSlot> public_slots(const Module& module);

[[nodiscard]] bool are_mostly_any(const std::vector<PublicSlot>& slots);

/// Unknown unless the evidence rules out that the function really takes or returns anything.
[[nodiscard]] evidence::Type better_than_any(const evidence::Usage& usage, const evidence::Scope& scope,
                                             const PublicSlot& slot);

}  // namespace docent::checks::rules::annotations
