// What the tests before a use tell about a variable.
#pragma once

#include <vector>

#include "checks/python/syntax/node.hpp"

namespace docent::checks::evidence {

/// From least to most in doubt.
enum class Narrowing {
    Untested,
    NotNone,    ///< None has been ruled out, and nothing else.
    Compared,   ///< Its value was tested, which may have picked among the members of a union.
    ByItsClass  ///< It may be any subclass by now.
};

/// `uses` are all the mentions of the variable or attribute, `use` among them.
[[nodiscard]] Narrowing narrowing_at(const Node& use, const std::vector<const Node*>& uses);

}  // namespace docent::checks::evidence
