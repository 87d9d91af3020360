// What a slash command is made of. Each has its own file, and a line in table.cpp.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "checks/model/message.hpp"
#include "service/worker/context.hpp"
#include "storage/findings.hpp"
#include "webhooks/resources.hpp"

namespace docent::commands {

using checks::Message;

struct Command;

/// One command, as one person gave it. It outlives the command's Action.
struct Invocation {
    worker::Context& context;
    const worker::Configuration& configuration;
    const webhooks::Issue& issue;  ///< The issue or pull request it was given in.
    const Command& command;
    storage::Person person;
    bool maintainer = false;
    storage::Time at;
    std::string arguments;
    std::string key;                ///< Tells this version of its comment from every other.
    storage::Id review_thread = 0;  ///< The first comment of the one that it was given in, if any.

    [[nodiscard]] storage::Thread thread() const { return context.thread(issue.number); }
};

/// With nothing to say, the reaction is the whole answer.
struct Reply {
    bool refused = false;
    std::vector<Message> messages;
    std::string appendix;   ///< Markdown that is shown once, whatever the languages.
    bool addressed = true;  ///< It begins by mentioning whoever gave the command.
};

/// Commits together with the record that the command was run and with its reply, so it happens once.
using Action = std::function<Reply(storage::Transaction&)>;

enum class Who { Anyone, AuthorOrMaintainer, Maintainer };
enum class Where { Anywhere, PullRequest, ReportsOn };
/// Where a command's effect outlives a restore: on GitHub, or only if the command is run again.
enum class Kept { OnGitHub, InDatabase };

struct Command {
    std::string_view name;       ///< One word or two: "claim", "task assign".
    std::string_view arguments;  ///< As /help shows them.
    std::string_view example;    ///< Of the arguments.
    std::string_view summary;    ///< A catalogue key.
    Who who = Who::Anyone;
    Where where = Where::Anywhere;
    /// Asks GitHub for what it needs. It may run more than once.
    github::Result<Action> (*prepare)(const Invocation&) = nullptr;
    Kept kept = Kept::OnGitHub;
};

[[nodiscard]] Reply refusal(std::string key, std::map<std::string, std::string> args = {});
[[nodiscard]] Reply answer(std::string key, std::map<std::string, std::string> args = {});

/// An action that changes nothing.
[[nodiscard]] Action replying(Reply reply);
/// A refusal that shows the right form.
[[nodiscard]] Action showing_usage(const Command& command);

/// The finding that docent began the command's review thread with.
[[nodiscard]] std::optional<storage::FindingRecord> finding_of_thread(const storage::Transaction& transaction,
                                                                      const Invocation& invocation);

/// "/claim IDS"
[[nodiscard]] std::string usage_of(const Command& command);

/// The logins of "@one @two"; none if `text` holds anything else, or too many.
[[nodiscard]] std::vector<std::string> logins_in(std::string_view text);

}  // namespace docent::commands
