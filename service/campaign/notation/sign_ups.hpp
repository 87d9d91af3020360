// Reads a comment for the tasks its author takes or gives up.
#pragma once

#include <string_view>
#include <vector>

#include "service/campaign/notation/task_ids.hpp"

namespace docent::campaign {

struct SignUp {
    enum class Kind { Claim, Release };

    Kind kind = Kind::Claim;
    NamedIds named;        ///< No ids, or a refused list, means that it is malformed.
    bool command = false;  ///< Written as /claim, /take or /unclaim, and not as a phrase.
    bool struck = false;   ///< A release made by striking a claim out.
    std::size_t line = 0;  ///< Its place among the comment's `said_lines`.
};

/// A comment that has more is no longer read.
inline constexpr std::size_t kMaxSignUps = 50;

/// In the comment's order. Quotes, code and the rest of an e-mail are not the author's words.
[[nodiscard]] std::vector<SignUp> read_sign_ups(std::string_view comment);

}  // namespace docent::campaign
