// Whether an edit from an untrusted source can change nothing but an example.
#pragma once

#include "checks/examples/block.hpp"

namespace docent::checks::examples {

/// It replaces lines of `block` as `file` has them, and what it writes stays within that string or passage.
[[nodiscard]] bool is_confined(const Edit& edit, const Block& block, const Module& file);

}  // namespace docent::checks::examples
