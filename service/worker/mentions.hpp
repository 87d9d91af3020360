// Shares out the mentions of a comment that has more than GitHub notifies.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace docent::worker {

/// GitHub notifies no more people of one comment.
inline constexpr std::size_t kMaxMentions = 50;

struct SplitMentions {
    std::string text;
    std::vector<std::vector<std::string>> further;  ///< The logins for each further comment.
};

/// A text within the limit stays as it is. Of a longer one each person is mentioned once, there or in a
/// further comment, and otherwise only named. Code mentions nobody.
[[nodiscard]] SplitMentions split_mentions(std::string_view markdown);

}  // namespace docent::worker
