#include "webhooks/fields.hpp"

#include <utility>

#include <absl/time/time.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace docent::webhooks {
namespace {

using nlohmann::json;

/// The last second of the year 9999, past which RFC 3339 has no spelling.
constexpr std::int64_t kLastSecond = 253'402'300'799;

/// Looks before parsing, since 25 MB of "[" would cost gigabytes to build.
bool nests_too_deeply(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (in_string) {
            if (c == '\\') ++at;
            in_string = c != '"';
        } else if (c == '"') {
            in_string = true;
        } else if (c == '[' || c == '{') {
            if (++depth > kMaxJsonDepth) return true;
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
    return false;
}

std::optional<std::int64_t> seconds_in(const json& value) {
    if (value.is_number_integer()) return value.get<std::int64_t>();
    absl::Time time;
    if (value.is_string() && absl::ParseTime(absl::RFC3339_full, value.get<std::string>(), &time, nullptr)) {
        return absl::ToUnixSeconds(time);
    }
    return std::nullopt;
}

}  // namespace

std::expected<json, std::string> parse_json(std::string_view text) {
    if (nests_too_deeply(text)) {
        return std::unexpected(fmt::format("the JSON is nested more than {} deep", kMaxJsonDepth));
    }
    try {
        return json::parse(text);
    } catch (const json::parse_error& error) {
        return std::unexpected(fmt::format("the JSON is malformed at byte {}", error.byte));
    } catch (const json::out_of_range&) {
        return std::unexpected("the JSON holds a number that is out of range");
    }
}

const json& field(const json& object, std::string_view key) {
    static const json kNull;
    const auto found = object.find(key);
    return found == object.end() ? kNull : *found;
}

std::string text_field(const json& object, std::string_view key) {
    const json& value = field(object, key);
    return value.is_string() ? value.get<std::string>() : std::string();
}

std::int64_t id_field(const json& object, std::string_view key) {
    const json& value = field(object, key);
    if (value.is_number_unsigned() && !std::in_range<std::int64_t>(value.get<std::uint64_t>())) return 0;
    return value.is_number_integer() ? value.get<std::int64_t>() : 0;
}

int int_field(const json& object, std::string_view key) {
    const std::int64_t value = id_field(object, key);
    return std::in_range<int>(value) ? static_cast<int>(value) : 0;
}

bool flag_field(const json& object, std::string_view key) {
    return field(object, key) == true;
}

std::optional<Time> time_field(const json& object, std::string_view key) {
    const auto seconds = seconds_in(field(object, key));
    if (!seconds || *seconds < 0 || *seconds > kLastSecond) return std::nullopt;
    return Time(std::chrono::seconds(*seconds));
}

std::string commit_field(const json& object, std::string_view key) {
    static const RE2 kObjectName("[0-9a-f]{40}|[0-9a-f]{64}");
    std::string name = text_field(object, key);
    return RE2::FullMatch(name, kObjectName) ? name : std::string();
}

const json& array_field(const json& object, std::string_view key) {
    static const json kEmpty = json::array();
    const json& value = field(object, key);
    return value.is_array() ? value : kEmpty;
}

}  // namespace docent::webhooks
