// Every slash command. /help and the table in docs/commands.md are made from this list.
#pragma once

#include <span>
#include <string>

#include "service/commands/command.hpp"
#include "service/messages/messages.hpp"

namespace docent::commands {

[[nodiscard]] std::span<const Command> all_commands();

/// A Markdown table: each command, who may give it, and what it does.
[[nodiscard]] std::string command_table(const messages::Languages& languages);

// Each is in the file of its name.
github::Result<Action> blocked_by(const Invocation& invocation);
github::Result<Action> claim(const Invocation& invocation);
github::Result<Action> dismiss(const Invocation& invocation);
github::Result<Action> explain(const Invocation& invocation);
github::Result<Action> fix(const Invocation& invocation);
github::Result<Action> help(const Invocation& invocation);
github::Result<Action> ignore(const Invocation& invocation);
github::Result<Action> report_add(const Invocation& invocation);
github::Result<Action> report_excuse(const Invocation& invocation);
github::Result<Action> report_open(const Invocation& invocation);
github::Result<Action> report_remind(const Invocation& invocation);
github::Result<Action> report_remove(const Invocation& invocation);
github::Result<Action> report_status(const Invocation& invocation);
github::Result<Action> review(const Invocation& invocation);
github::Result<Action> sync(const Invocation& invocation);
github::Result<Action> task_assign(const Invocation& invocation);
github::Result<Action> tasks(const Invocation& invocation);
github::Result<Action> trust(const Invocation& invocation);  ///< /ok-to-test
github::Result<Action> unclaim(const Invocation& invocation);

/// For a plain request for a task. It is in claim.cpp, and in no table.
github::Result<Action> hint_at_claim(const Invocation& invocation);

/// /task done, defer and reopen.
github::Result<Action> task_status(const Invocation& invocation);

}  // namespace docent::commands
