// Where the characters of UTF-8 text begin.
#pragma once

#include <string_view>

namespace docent::checks {

[[nodiscard]] constexpr bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

/// The longest start of `text` that has at most `size` bytes and splits no character.
[[nodiscard]] constexpr std::string_view cut_between_characters(std::string_view text, std::size_t size) {
    while (size > 0 && size < text.size() && !starts_character(text[size])) --size;
    return text.substr(0, size);
}

}  // namespace docent::checks
