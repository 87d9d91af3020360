// An import that a piece of new code relies on.
#pragma once

#include <string>

namespace docent::checks {

/// `from module import name`, or `import module` when the name is empty.
struct NeededImport {
    std::string module;
    std::string name;
    bool type_only = false;  ///< It must not run: it could close a cycle, or load a package.

    auto operator<=>(const NeededImport&) const = default;
};

}  // namespace docent::checks
