// Unwraps a Result in a test, and shows the failure where there is one.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/ranges.h>

#include "checks/model/message.hpp"

namespace docent::testing {

template <typename T>
T must(checks::Result<T> result) {
    if (!result) {
        const checks::Message& message = result.error().message;
        throw std::runtime_error(fmt::format("{} {}", message.key, message.args));
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The key of a failure's message; empty for a success.
template <typename T>
std::string failure_key(const checks::Result<T>& result) {
    return result ? "" : result.error().message.key;
}

}  // namespace docent::testing
