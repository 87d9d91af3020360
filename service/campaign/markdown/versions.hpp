// Compares and combines versions of one issue's body.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace docent::campaign {

struct Combined {
    std::string text;
    std::string left_out;  ///< The earlier edit's lines that the later one changed in another way.
};

/// `base` with the changes of both edits. Where both changed the same words, the later one wins.
[[nodiscard]] Combined combine_edits(std::string_view base, std::string_view earlier, std::string_view later);

/// Which of the `older` versions `after` was made from, if that was not `before`, the one it replaced. Such a
/// copy has none of the lines that were written since. An edit of one line is always taken to be meant.
[[nodiscard]] std::optional<std::size_t> copied_from(std::span<const std::string_view> older,
                                                     std::string_view before, std::string_view after);

}  // namespace docent::campaign
