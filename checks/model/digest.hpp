// Fingerprints for cache keys and findings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::checks {

/// 32 hex digits of SHA-256. Moving text from one part to the next changes the result.
[[nodiscard]] std::string digest(const std::vector<std::string_view>& parts);

}  // namespace docent::checks
