// What `docent parse` prints for each kind of text.
#pragma once

#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "service/config/campaigns.hpp"

namespace docent::cli {

[[nodiscard]] nlohmann::ordered_json title_reading(std::string_view text,
                                                   const std::vector<config::Campaign>& campaigns);
[[nodiscard]] nlohmann::ordered_json comment_reading(std::string_view text);
[[nodiscard]] nlohmann::ordered_json report_reading(std::string_view text);
[[nodiscard]] nlohmann::ordered_json board_reading(std::string_view text);

}  // namespace docent::cli
