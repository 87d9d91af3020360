// /blocked-by #N
#include <absl/strings/match.h>
#include <re2/re2.h>

#include "service/campaign/handlers/blockers.hpp"
#include "service/commands/table.hpp"
#include "service/github/readers.hpp"
#include "service/worker/events.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::commands {

github::Result<Action> blocked_by(const Invocation& invocation) {
    static const RE2 reference(
        R"((?:(?:https?://[^/]+/)?([\w.-]+/[\w.-]+)(?:#|/pull/)|#?)([1-9]\d{0,8})\b[^#]*)");
    auto& context = invocation.context;
    std::string repository;
    int number = 0;
    if (!RE2::FullMatch(invocation.arguments, reference, &repository, &number))
        return showing_usage(invocation.command);
    auto no_such_pull = replying(
        refusal("commands.blocked-by.no-such-pull", {{"given", repository + "#" + std::to_string(number)}}));
    if (number == invocation.issue.number ||
        !(repository.empty() || absl::EqualsIgnoreCase(repository, context.repository.full_name))) {
        return no_such_pull;
    }
    const auto blocker = github::get_pull(context.client, context.repository.full_name, number);
    if (!blocker)
        return blocker.error().not_found() ? github::Result<Action>(no_such_pull)
                                           : std::unexpected(blocker.error());
    return github::get_pull(context.client, context.repository.full_name, invocation.issue.number)
        .transform([&](const webhooks::PullRequest& waiting) -> Action {
            return [&invocation, waiting, blocker = *blocker](storage::Transaction& transaction) {
                storage::save_pull(transaction, worker::record_of(invocation.context, waiting));
                storage::save_blocker(transaction, invocation.thread(), blocker.number);
                campaign::tell_blocked_pulls(transaction, invocation.context.repository.id, blocker,
                                             invocation.configuration.languages);
                return Reply{};
            };
        });
}

}  // namespace docent::commands
