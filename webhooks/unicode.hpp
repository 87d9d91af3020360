// Makes the forms of one character the same, such as a full-width sign and its ASCII twin.
#pragma once

#include <string>
#include <string_view>

namespace docent::webhooks {

enum class Case { Kept, Folded };

/// Each character in NFKC. Invisible characters and invalid UTF-8 are dropped.
[[nodiscard]] std::string normalised(std::string_view text, Case letters = Case::Kept);

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace docent::webhooks
