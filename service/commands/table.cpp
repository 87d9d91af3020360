#include "service/commands/table.hpp"

#include <array>

#include <fmt/format.h>

namespace docent::commands {
namespace {

using enum Who;
using enum Where;

constexpr std::string_view kIds = "A-1, A-3~A-5";
constexpr std::string_view kSomeone = "@octocat";

constexpr auto kCommands = std::to_array<Command>({
    {"help", "", "", "commands.about.help", Anyone, Anywhere, help},
    {"claim", "IDS", kIds, "commands.about.claim", Anyone, Anywhere, claim},
    {"unclaim", "IDS", kIds, "commands.about.unclaim", Anyone, Anywhere, unclaim},
    {"tasks", "[@user]", kSomeone, "commands.about.tasks", Anyone, Anywhere, tasks},
    {"report status", "", "", "commands.about.report-status", Anyone, ReportsOn, report_status},
    {"explain", "[RULE]", "wrong-output", "commands.about.explain", Anyone, Anywhere, explain},
    {"fix", "", "", "commands.about.fix", AuthorOrMaintainer, PullRequest, fix},
    {"review", "", "", "commands.about.review", AuthorOrMaintainer, PullRequest, review},
    {"blocked-by", "#N", "#123", "commands.about.blocked-by", AuthorOrMaintainer, PullRequest, blocked_by,
     Kept::InDatabase},
    {"dismiss", "[REASON]", "as intended", "commands.about.dismiss", Maintainer, PullRequest, dismiss,
     Kept::InDatabase},
    {"ignore", "RULE", "type-error", "commands.about.ignore", Maintainer, PullRequest, ignore,
     Kept::InDatabase},
    {"ok-to-test", "", "", "commands.about.ok-to-test", Maintainer, PullRequest, trust, Kept::InDatabase},
    {"sync", "[--audit [PATH...]]", "--audit src/pkg", "commands.about.sync", Maintainer, Anywhere, sync},
    {"task assign", "IDS @user", "A-1 @octocat", "commands.about.task-assign", Maintainer, Anywhere,
     task_assign},
    {"task done", "IDS", kIds, "commands.about.task-done", Maintainer, Anywhere, task_status},
    {"task defer", "IDS", kIds, "commands.about.task-defer", Maintainer, Anywhere, task_status},
    {"task reopen", "IDS", kIds, "commands.about.task-reopen", Maintainer, Anywhere, task_status},
    {"report open", "START~END", "2025.03.01~2025.03.14", "commands.about.report-open", Maintainer, ReportsOn,
     report_open, Kept::InDatabase},
    {"report add", "@user", kSomeone, "commands.about.report-add", Maintainer, ReportsOn, report_add},
    {"report remove", "@user", kSomeone, "commands.about.report-remove", Maintainer, ReportsOn,
     report_remove},
    {"report excuse", "@user", kSomeone, "commands.about.report-excuse", Maintainer, ReportsOn,
     report_excuse},
    {"report remind", "", "", "commands.about.report-remind", Maintainer, ReportsOn, report_remind},
});

/// In the order of Who.
constexpr std::array kWho{"commands.who.anyone", "commands.who.author", "commands.who.maintainer"};

}  // namespace

std::span<const Command> all_commands() {
    return kCommands;
}

std::string command_table(const messages::Languages& languages) {
    const auto worded = [&](std::string_view key) {
        return messages::markdown_line({std::string(key)}, languages);
    };
    auto table = fmt::format("| {} | {} | {} |\n|---|---|---|\n", worded("commands.column.command"),
                             worded("commands.column.who"), worded("commands.column.does"));
    for (const auto& command : kCommands) {
        table += fmt::format("| `{}` | {} | {} |\n", usage_of(command),
                             worded(kWho.at(static_cast<std::size_t>(command.who))), worded(command.summary));
    }
    return table;
}

}  // namespace docent::commands
