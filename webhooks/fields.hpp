// Reads GitHub's JSON, in which almost any field can be null or absent.
#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace docent::webhooks {

using Time = std::chrono::sys_seconds;

/// GitHub's own payloads nest about ten deep. Copying or printing JSON recurses, so depth is bounded.
inline constexpr int kMaxJsonDepth = 64;

/// The error is a phrase for the log, and quotes nothing of the text.
[[nodiscard]] std::expected<nlohmann::json, std::string> parse_json(std::string_view text);

// None of these throws. A field that is absent or of another type reads as null, "", 0, false or nothing.
[[nodiscard]] const nlohmann::json& field(const nlohmann::json& object, std::string_view key);
[[nodiscard]] std::string text_field(const nlohmann::json& object, std::string_view key);
[[nodiscard]] std::int64_t id_field(const nlohmann::json& object, std::string_view key);
/// For counts, lines and issue numbers. A value that `int` cannot hold reads as 0.
[[nodiscard]] int int_field(const nlohmann::json& object, std::string_view key);
[[nodiscard]] bool flag_field(const nlohmann::json& object, std::string_view key);
/// An RFC 3339 time, or seconds since the epoch, as `push` events have it.
[[nodiscard]] std::optional<Time> time_field(const nlohmann::json& object, std::string_view key);
/// Empty unless it is a full hexadecimal object name, so it is safe in a URL or as git's argument.
[[nodiscard]] std::string commit_field(const nlohmann::json& object, std::string_view key);
/// An empty array unless the field is one.
[[nodiscard]] const nlohmann::json& array_field(const nlohmann::json& object, std::string_view key);

}  // namespace docent::webhooks
