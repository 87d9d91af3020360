// Makes the many ways of typing one thing the same, before any of it is parsed.
#pragma once

#include <string>
#include <string_view>

namespace docent::campaign {

/// NFKC, with `【】` as `[]`, `、` as `,`, and every dash and tilde in ASCII. A run of white space becomes
/// one space, and none is left at either end or just inside a square bracket. Invisible characters and
/// invalid UTF-8 are dropped. The traditional characters of the words that docent knows become simplified
/// ones. Case is kept.
[[nodiscard]] std::string tidied(std::string_view text);

/// `tidied`, in lower case.
[[nodiscard]] std::string tidied_lower(std::string_view text);

/// Without the white space at its ends, full-width and invisible spaces included.
[[nodiscard]] std::string_view trimmed(std::string_view text);

}  // namespace docent::campaign
