// The emoji, badges and words with which boards show a status.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "storage/campaign_records.hpp"

namespace docent::campaign {

/// Matches any status emoji.
inline constexpr std::string_view kEmojiPattern = R"((?:🔵|🙋|🚧|🟢|🟡|[✅✔✓☑√🗸🗹])\x{FE0F}?)";
/// Matches any mark with which people tick a row off.
inline constexpr std::string_view kTickPattern =
    R"((?:[✅✔✓☑√🗸🗹]\x{FE0F}?|:(?:white_check_mark|heavy_check_mark|ballot_box_with_check):))";
inline constexpr std::string_view kTick = "✅";

[[nodiscard]] std::string_view emoji_of(storage::TaskStatus status);
/// The furthest status that an emoji in `text` shows.
[[nodiscard]] std::optional<storage::TaskStatus> status_by_emoji(std::string_view text);

/// The image for a claimant at that stage. Badges do not tell approved or deferred from in review.
[[nodiscard]] std::string badge_of(storage::TaskStatus stage, bool partial);
/// The furthest stage that a badge in `text`, or its words alone, shows.
[[nodiscard]] std::optional<storage::TaskStatus> stage_by_badge(std::string_view text);
[[nodiscard]] bool has_partial_badge(std::string_view text);

/// What a cell in a column of its own says: an emoji, a badge, or words such as "已完成" and "in review".
[[nodiscard]] std::optional<storage::TaskStatus> status_by_cell(std::string_view text);

}  // namespace docent::campaign
