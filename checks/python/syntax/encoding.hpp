// The encodings that a Python file may declare.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace docent::checks {

/// iconv's name for what the coding line declares; empty for UTF-8 or no such line.
[[nodiscard]] std::string declared_encoding(std::string_view bytes);

/// Nothing if an encoding is unknown or the text does not fit it. An empty name means UTF-8.
[[nodiscard]] std::optional<std::string> transcode(std::string_view bytes, const std::string& from,
                                                   const std::string& to);

}  // namespace docent::checks
