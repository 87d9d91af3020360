// Compares what someone typed with the words that were expected.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace docent::config {

/// Trimmed, in lower case, and with full-width forms made ordinary.
[[nodiscard]] std::string caseless(std::string_view text);

/// The word that `typed` most likely misspells, if any is close.
[[nodiscard]] std::optional<std::string> nearest(std::string_view typed,
                                                 const std::vector<std::string>& words);

}  // namespace docent::config
