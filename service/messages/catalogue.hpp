// The wording built into the program: catalogue/LANGUAGE/*.yml.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace docent::messages {

/// A key's text with its placeholders unfilled. Thread-safe.
[[nodiscard]] std::optional<std::string> wording(std::string_view language, std::string_view key);

/// In sorted order.
[[nodiscard]] std::vector<std::string> keys_starting_with(std::string_view language, std::string_view prefix);

}  // namespace docent::messages
