// /report status
#include <algorithm>
#include <array>
#include <ranges>

#include <fmt/format.h>

#include "service/campaign/reports/periods.hpp"
#include "service/commands/period_command.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_activity.hpp"

namespace docent::commands {
namespace {

constexpr std::size_t kMaxLines = 50;

/// In the order of ReportStatus.
constexpr std::array kStandings{"commands.report.missing", "commands.report.submitted",
                                "commands.report.merged", "commands.report.excused"};

Message standing_of(const storage::Person& person, const storage::Period& period) {
    const auto entry = std::ranges::find(period.roster, person, &storage::RosterEntry::person);
    return {entry == period.roster.end() ? "commands.report.not-listed"
                                         : kStandings.at(static_cast<std::size_t>(entry->status)),
            {{"user", person.login},
             {"days", campaign::spelt(period.days)},
             {"last", storage::iso_day(period.days.last)}}};
}

std::string draft_of(const storage::Transaction& transaction, const storage::ActivityQuery& query) {
    std::string draft;
    for (const auto& pull : storage::pull_activity(transaction, query) | std::views::take(kMaxLines)) {
        draft += fmt::format("- {}{} {} ({})\n", pull.repository, pull.name, pull.title, pull.status);
    }
    for (const auto& task : storage::task_activity(transaction, query) | std::views::take(kMaxLines)) {
        draft += fmt::format("- {} {} {} ({})\n", task.repository, task.name, task.title, task.status);
    }
    return draft;
}

}  // namespace

github::Result<Action> report_status(const Invocation& invocation) {
    return on_period(invocation, [&](storage::Transaction& transaction, const storage::Period& period) {
        const auto draft = draft_of(
            transaction,
            {.person_id = invocation.person.id,
             .asked_in = invocation.context.repository.id,
             .from = campaign::start_of(period.days.first, invocation.configuration.reports->timezone),
             .until = period.deadline});
        // In a fence it can be copied, and adds no cross-reference to every pull request it names.
        return Reply{.messages = {standing_of(invocation.person, period),
                                  {draft.empty() ? "commands.report.no-draft" : "commands.report.draft"}},
                     .appendix = draft.empty() ? "" : messages::fenced(draft, "markdown")};
    });
}

}  // namespace docent::commands
