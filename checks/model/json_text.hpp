// Writes JSON that may hold outside text.
#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace docent::checks {

/// A path, a comment or an example's output need not be valid UTF-8, on which a plain `dump` throws.
/// Such bytes become U+FFFD. With no `indent` it is one line.
template <typename Json>
[[nodiscard]] std::string json_text(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace docent::checks
