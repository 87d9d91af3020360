// What a comment asks for, from its slash commands and its sign-up phrases alike. No I/O.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "service/commands/command.hpp"

namespace docent::commands {

/// Of one comment, no more are run.
inline constexpr std::size_t kMaxOrders = 20;

struct Order {
    const Command* command = nullptr;  ///< Null if it is meant for docent, which has no such command.
    std::string arguments;             ///< Without a command: all that was written.
    bool phrase = false;               ///< A sign-up phrase, which counts only on a board.
    bool struck = false;               ///< Made by striking a claim out, which counts only in an edit.
    bool mention = false;              ///< "@docent", in a comment that gives no command.
    /// Tells it from other orders: one key, or one for each task it claims or gives up.
    std::vector<std::string> keys;
};

/// Other bots' commands are left out.
[[nodiscard]] std::vector<Order> orders_in(std::string_view comment);

/// What a comment with no command asks for: one order if it mentions docent, and else none.
[[nodiscard]] std::vector<Order> mention_in(std::string_view comment);

[[nodiscard]] std::vector<std::string> keys_of(const std::vector<Order>& orders);

/// What an edit added, given the keys of the earlier text. A longer list of tasks yields only the new ones.
[[nodiscard]] std::vector<Order> orders_added(const std::vector<Order>& orders,
                                              const std::vector<std::string>& earlier);

}  // namespace docent::commands
