// The syntax of slash commands. Which commands exist is for the service to say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace docent::webhooks {

/// "/Task assign A-1 @someone" is {"task", "assign A-1 @someone"}.
struct Command {
    std::string name;       ///< Lower case, without the slash.
    std::string arguments;  ///< The rest of the line as said_lines gives it, without backticks.
    /// It was written "/docent NAME", so an unknown name is a mistake and not another bot's command.
    bool addressed = false;
    std::size_t line = 0;  ///< Its place among the comment's said_lines.

    /// "/docent claim 1" and "/claim 1" are the same command.
    [[nodiscard]] bool operator==(const Command& other) const {
        return name == other.name && arguments == other.arguments;
    }
};

/// The commands that start the comment's said_lines, in order and without repeats. "/docent" alone is
/// "/docent help", "@docent /fix" is "/docent fix", and a bare "@docent fix" is "/fix". A path such as
/// "/usr/bin" is no command.
[[nodiscard]] std::vector<Command> commands_in(std::string_view comment);

/// Whether one of the comment's said_lines mentions "@docent", outside inline code.
[[nodiscard]] bool mentions_docent(std::string_view comment);

/// The commands of `after` that `before` did not have.
[[nodiscard]] std::vector<Command> commands_added(std::string_view before, std::string_view after);

}  // namespace docent::webhooks
