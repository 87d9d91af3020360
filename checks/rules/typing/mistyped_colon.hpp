// Finds `name = str` where `name: str` was meant.
#pragma once

#include <vector>

#include "checks/rules/rule.hpp"

namespace docent::checks::typing {

/// Class attributes and parameters that the change gave a type as their value, and that hold something else.
/// Keeping a class in an attribute is common, so one that is called, or named like a class, is left alone.
[[nodiscard]] std::vector<rules::Remark> mistyped_colons(const ChangedFile& file);

}  // namespace docent::checks::typing
