// An import that a piece of new code relies on.
#pragma once

#include <string>

namespace docent::checks {

/// `from module import name`, or `import module` when the name is empty.
struct NeededImport {
    std::string module;
    std::string name;

    auto operator<=>(const NeededImport&) const = default;
};

}  // namespace docent::checks
