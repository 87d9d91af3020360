#include "webhooks/commands.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>

#include <absl/strings/ascii.h>
#include <re2/re2.h>

#include "webhooks/said_lines.hpp"

namespace docent::webhooks {
namespace {

/// Each name with its arguments.
using Seen = std::unordered_set<std::string>;

std::optional<Command> command_in(std::string_view line) {
    // Chinese is written without spaces, so anything outside ASCII ends a name too: "/claim【A-1】".
    static const RE2 kCommand(
        R"((?i)/(docent\s+/?)?([a-z][a-z0-9-]*)(?:[.!。]|[\s:]+(.*)|([^\x00-\x7F].*))?)");
    static const RE2 kMention(R"((?i)@docent(?:[\w-]*\[bot\])?[\s,:]+)");
    const bool mentioned = RE2::Consume(&line, kMention);
    // Without its slash a command stands alone: "@docent fix is wrong" asks for no commit.
    static const RE2 kOneWord(R"((?i)([a-z][a-z0-9-]*)[.!。]?)");
    if (std::string word; mentioned && RE2::FullMatch(line, kOneWord, &word))
        return Command{.name = absl::AsciiStrToLower(word)};
    std::string address;
    std::string spaced;
    std::string adjoining;
    Command command;
    if (!RE2::FullMatch(line, kCommand, &address, &command.name, &spaced, &adjoining)) return std::nullopt;

    absl::AsciiStrToLower(&command.name);
    if (command.name == "docent") return Command{.name = "help", .addressed = true};
    command.addressed = mentioned || !address.empty();
    command.arguments = spaced + adjoining;
    std::erase(command.arguments, '`');
    absl::RemoveExtraAsciiWhitespace(&command.arguments);
    return command;
}

std::vector<Command> unseen_commands(std::string_view comment, Seen& seen) {
    std::vector<Command> commands;
    const std::vector<std::string> lines = said_lines(comment, InlineCode::kept);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        auto command = command_in(lines[index]);
        if (command && seen.insert(command->name + ' ' + command->arguments).second) {
            command->line = index;
            commands.push_back(std::move(*command));
        }
    }
    return commands;
}

}  // namespace

std::vector<Command> commands_in(std::string_view comment) {
    Seen seen;
    return unseen_commands(comment, seen);
}

bool mentions_docent(std::string_view comment) {
    // "@docent-fan" is someone else, and "@docent/team" or "me@docent.org" is no mention of it.
    static const RE2 kMention(R"((?i)(?:^|[^\w/])@docent(?:[\w-]*\[bot\]|[^\w/-]|$))");
    return std::ranges::any_of(said_lines(comment),
                               [](const std::string& line) { return RE2::PartialMatch(line, kMention); });
}

std::vector<Command> commands_added(std::string_view before, std::string_view after) {
    Seen seen;
    unseen_commands(before, seen);
    return unseen_commands(after, seen);
}

}  // namespace docent::webhooks
