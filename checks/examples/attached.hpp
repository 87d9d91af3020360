// Strings that may become docstrings while their module is imported.
#pragma once

#include <string>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::examples {

struct AttachedString {
    const Node* string = nullptr;
    std::string name;  ///< Of what it seems to document.
};

/// Those with examples that are assigned, or handed to a call, outside any function. Whether one really
/// becomes a docstring shows only when it runs.
[[nodiscard]] std::vector<AttachedString> attached_strings(const Module& module);

}  // namespace docent::checks::examples
