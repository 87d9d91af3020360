// The checks with which a function turns arguments away.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "checks/python/syntax/module.hpp"

namespace docent::checks::evidence {

/// All that a function lets through for one parameter.
struct Guard {
    const Node* test = nullptr;            ///< The first condition, to quote.
    std::vector<const Node*> options;      ///< Classes (or tuples of them), or values that it must equal.
    std::vector<const Node*> collections;  ///< Collections that it may be in instead.
    bool none = false;                     ///< None passes too.
};

/// From `assert isinstance(x, A)`, `if not isinstance(x, A): raise`, or branches that end in a refusal. A
/// setter also refuses by only warning, or by doing nothing.
[[nodiscard]] std::optional<Guard> class_guard(const Definition& function, std::string_view parameter);

/// The classes that get a branch of their own, as `int` does in `if isinstance(x, int): x = [x]`.
[[nodiscard]] std::vector<const Node*> handled_classes(const Definition& function,
                                                       std::string_view parameter);

/// Whether `if parameter is None:` opens a branch that makes do without it, rather than giving up.
[[nodiscard]] bool has_branch_for_none(const Definition& function, std::string_view parameter);

/// Like `class_guard`, for `x in (...)`, `x == "a"` and `match x`.
[[nodiscard]] std::optional<Guard> value_guard(const Definition& function, std::string_view parameter);

}  // namespace docent::checks::evidence
