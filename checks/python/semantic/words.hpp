// Short lists of names, written in place.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace docent::checks::semantic {

[[nodiscard]] inline bool one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

template <typename Enum>
    requires std::is_enum_v<Enum>
[[nodiscard]] bool one_of(Enum value, std::initializer_list<Enum> values) {
    return std::ranges::contains(values, value);
}

/// "c" for "a.b.c".
[[nodiscard]] inline std::string_view last_part(std::string_view dotted) {
    return dotted.substr(dotted.rfind('.') + 1);
}

/// "a" for "a.b.c".
[[nodiscard]] inline std::string_view first_part(std::string_view dotted) {
    return dotted.substr(0, dotted.find('.'));
}

}  // namespace docent::checks::semantic
