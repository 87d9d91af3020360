// Tells when a comment asks for a task in plain words, which claims nothing.
#pragma once

#include <optional>
#include <string_view>

#include "service/campaign/notation/task_ids.hpp"

namespace docent::campaign {

/// The tasks of "can I take 27?" or "我想认领 27"; an empty list for "can I take one?". Nothing for other
/// talk.
[[nodiscard]] std::optional<IdList> read_wish(std::string_view comment);

}  // namespace docent::campaign
