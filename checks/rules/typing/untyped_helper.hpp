// An error that comes of a helper with no annotation, though the annotation beside it may be right.
#pragma once

#include <optional>

#include "checks/rules/typing/sites.hpp"

namespace docent::checks::typing {

struct UntypedHelper {
    const Site* parameter = nullptr;
    std::string_view name;
};

/// After `value = helper(value)`, a checker keeps the whole union that `value` was declared with, unless
/// `helper` declares its result. Finds such a parameter among `sites`, if the error is about it.
[[nodiscard]] std::optional<UntypedHelper> find_untyped_helper(const Change& change, const ChangedFile& file,
                                                               const Diagnostic& error,
                                                               const std::vector<Site>& sites);

}  // namespace docent::checks::typing
