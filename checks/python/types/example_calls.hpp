// What docstring examples pass to a function, read from their source so that nothing has to run.
#pragma once

#include <vector>

#include "checks/python/semantic/signature.hpp"
#include "checks/python/types/scope.hpp"
#include "checks/python/types/usage.hpp"

namespace docent::checks::evidence {

struct ExampleArgument {
    const Scope* scope = nullptr;  ///< Of the example's code.
    const Node* value = nullptr;   ///< For `**kwargs`, the whole call.
};

/// From the examples of the function, of its class and, for a setter, of its getter. A call that is there
/// to show an exception is left out.
[[nodiscard]] std::vector<ExampleArgument> example_arguments(const Usage& usage, const Scope& scope,
                                                             const Definition& function,
                                                             const Parameter& parameter);

}  // namespace docent::checks::evidence
