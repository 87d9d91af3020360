#include "service/github/refusal.hpp"

#include <algorithm>

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "webhooks/fields.hpp"

namespace docent::github {
namespace {

using std::chrono::seconds;
using webhooks::text_field;

constexpr seconds kFirstBlindWait{60};
/// Allowances are hourly, so a longer wait can only come from a wrong clock or header.
constexpr seconds kLongestWait{3660};
constexpr std::size_t kMaxWordsBytes = 1000;

/// `errors` holds strings on some routes and objects on others.
std::string words_of(const HttpResponse& response) {
    const auto body = webhooks::parse_json(response.body).value_or(nullptr);
    std::string words = text_field(body, "message");
    for (const auto& error : webhooks::array_field(body, "errors")) {
        std::string detail = error.is_string() ? error.get<std::string>() : text_field(error, "message");
        if (detail.empty()) detail = absl::StrCat(text_field(error, "field"), " ", text_field(error, "code"));
        if (detail != words && words.size() < kMaxWordsBytes) absl::StrAppend(&words, "; ", detail);
    }
    return words;
}

std::optional<seconds> seconds_header(const HttpResponse& response, const std::string& name) {
    std::uint32_t value = 0;
    if (!absl::SimpleAtoi(response.header(name), &value)) return std::nullopt;
    return seconds(value);
}

std::optional<seconds> named_wait(const HttpResponse& response, std::chrono::system_clock::time_point now) {
    if (const auto wait = seconds_header(response, "retry-after")) return wait;
    const auto reset = seconds_header(response, "x-ratelimit-reset");
    if (!reset || response.header("x-ratelimit-remaining") != "0") return std::nullopt;
    return std::chrono::ceil<seconds>(*reset - now.time_since_epoch());
}

Error::Kind after_breakdown(const HttpRequest& request) {
    return request.method == "GET" ? Error::Kind::retry : Error::Kind::unclear;
}

}  // namespace

std::optional<seconds> rate_limit_in(const HttpResponse& response, std::chrono::system_clock::time_point now,
                                     int earlier) {
    const bool may_be_limit = response.status == 403 || response.status == 429;
    if (const auto wait = named_wait(response, now); wait && may_be_limit) {
        return std::clamp(*wait, seconds(1), kLongestWait);
    }
    const bool limited =
        response.status == 429 ||
        (response.status == 403 && absl::StrContainsIgnoreCase(words_of(response), "rate limit")) ||
        (response.status == 422 && words_of(response).contains("was submitted too quickly"));
    if (!limited) return std::nullopt;
    return std::min(kFirstBlindWait * (1 << std::min(earlier, 6)), kLongestWait);
}

Error error_of(const HttpRequest& request, const HttpResponse& response) {
    Error error{.status = response.status};
    if (response.status >= 500 || response.status == 408) error.kind = after_breakdown(request);
    // The operator can mend a wrong clock or key, and GitHub is at times slow to know a new token.
    if (response.status == 401) error.kind = Error::Kind::retry;

    std::string problem = absl::StrCat(response.status, " ", words_of(response));
    if (const auto needed = response.header("x-accepted-github-permissions");
        response.status == 403 && !needed.empty()) {
        absl::StrAppend(&problem, " (the App needs ", needed, ")");
    }
    error.message = describe(request, problem);
    return error;
}

Error error_of(const HttpRequest& request, const HttpFailure& failure) {
    return {.kind = failure.maybe_sent ? after_breakdown(request) : Error::Kind::retry,
            .message = describe(request, failure.reason)};
}

std::string describe(const HttpRequest& request, std::string_view problem) {
    static const RE2 kSecret(R"((gh[a-z]_|eyJ)[\w.-]{16,}|(/app-manifests/)[^/]+)");
    static const RE2 kControl(R"([\x00-\x1F\x7F]+)");
    std::string text = absl::StrCat(request.method, " ", request.target, ": ", problem);
    RE2::GlobalReplace(&text, kSecret, R"(\2***)");
    RE2::GlobalReplace(&text, kControl, " ");
    return text;
}

}  // namespace docent::github
