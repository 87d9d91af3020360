// Reads GitHub's refusals: what kind each is, and what it says.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "service/github/error.hpp"
#include "service/github/transport.hpp"

namespace docent::github {

/// How long to hold back, if the reply is a primary or secondary rate limit. Where GitHub names no time, it
/// is a minute, doubled for each of the `earlier` limits that came just before.
[[nodiscard]] std::optional<std::chrono::seconds> rate_limit_in(const HttpResponse& response,
                                                                std::chrono::system_clock::time_point now,
                                                                int earlier);

/// For any other reply that is no success.
[[nodiscard]] Error error_of(const HttpRequest& request, const HttpResponse& response);
[[nodiscard]] Error error_of(const HttpRequest& request, const HttpFailure& failure);

/// "METHOD /path: problem", on one line and with tokens and one-time codes masked.
[[nodiscard]] std::string describe(const HttpRequest& request, std::string_view problem);

}  // namespace docent::github
