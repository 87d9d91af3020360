#include "service/commands/task_command.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "service/campaign/notation/title.hpp"
#include "storage/campaign_tasks.hpp"

namespace docent::commands {
namespace {

using campaign::ClaimOutcome;
using campaign::KeptBoard;

/// In the order of ClaimOutcome.
constexpr std::array kOutcomeKeys{"",
                                  "commands.task.unknown",
                                  "commands.task.finished",
                                  "commands.task.deferred",
                                  "commands.task.held",
                                  "commands.task.over-cap",
                                  "commands.task.not-theirs",
                                  "commands.task.pull-open"};
constexpr std::size_t kMaxListed = 20;

/// Of this repository's own: the one named, or else that of the pull request.
const config::Campaign* campaign_meant(const Invocation& invocation, const std::string& named) {
    if (!named.empty()) return campaign::find_campaign(invocation.configuration, named);
    return invocation.issue.is_pull
               ? campaign::read_title(invocation.issue.title, invocation.configuration.campaigns).campaign
               : nullptr;
}

Reply no_campaign(const Invocation& invocation, const campaign::NamedIds& named) {
    std::vector<std::string> ids;
    ids.reserve(invocation.configuration.campaigns.size());
    for (const auto& campaign : invocation.configuration.campaigns) ids.push_back(campaign.id);
    if (ids.empty()) return refusal("commands.task.no-campaigns");
    return refusal("commands.task.which-campaign",
                   {{"campaigns", storage::as_lines(ids)},
                    {"example", fmt::format("{}:{}", ids.front(), named.list.spelt().front())}});
}

/// Tasks with the same verdict and holders share a sentence.
class ClaimReplies {
public:
    void add(const std::string& id, const campaign::Ruling& ruling) {
        if (ruling.verdict == ClaimOutcome::Granted) return;
        std::vector<std::string> logins;
        logins.reserve(ruling.holders.size());
        for (const auto& holder : ruling.holders) logins.push_back(holder.login);
        auto& ids = refused_[{ruling.verdict, storage::as_lines(logins)}];
        if (ids.size() <= kMaxListed) ids.push_back(ids.size() < kMaxListed ? id : "…");
    }

    [[nodiscard]] Reply reply(std::map<std::string, std::string> args) const {
        Reply reply{.refused = !refused_.empty()};
        for (const auto& [kind, ids] : refused_ | std::views::take(kMaxListed)) {
            const auto& [verdict, holders] = kind;
            args["tasks"] = storage::as_lines(ids);
            args["holders"] = holders;
            const bool held_by_a_team = verdict == ClaimOutcome::Held && holders.empty();
            reply.messages.push_back(
                {held_by_a_team ? "commands.task.taken" : kOutcomeKeys.at(static_cast<std::size_t>(verdict)),
                 args});
        }
        return reply;
    }

private:
    std::map<std::pair<ClaimOutcome, std::string>, std::vector<std::string>> refused_;
};

/// An open task if there is one, since people copy the example.
std::map<std::string, std::string> samples_from(std::vector<storage::Task> tasks) {
    std::erase_if(tasks, [](const storage::Task& task) { return task.removed; });
    if (tasks.empty()) return {{"id", "12"}, {"ids", "12, 14~16"}, {"campaign", "typing"}};
    std::erase_if(tasks, [campaign = tasks.front().campaign](const storage::Task& task) {
        return task.campaign != campaign;
    });
    const auto open = std::ranges::find(tasks, storage::TaskStatus::Open, &storage::Task::status);
    const auto& id = (open == tasks.end() ? tasks.front() : *open).id;
    const auto group = id.substr(0, id.find('-') + 1);
    return {{"id", id}, {"ids", fmt::format("{0}1, {0}3~{0}5", group)}, {"campaign", tasks.front().campaign}};
}

github::Result<Reply> malformed(const Invocation& invocation) {
    return sample_ids(invocation).transform([&](std::map<std::string, std::string> args) {
        const auto* person = invocation.command.arguments.contains('@') ? " @octocat" : "";
        args["command"] = fmt::format("/{} {}{}", invocation.command.name, args["ids"], person);
        args["most"] = std::to_string(campaign::kMaxRange);
        return refusal("commands.task.malformed", std::move(args));
    });
}

github::Result<Action> acting_on(const Invocation& invocation, std::optional<KeptBoard> board,
                                 const campaign::IdList& list, const BoardAction& action) {
    const auto found = board ? board->catch_up() : false;
    if (!found) return std::unexpected(found.error());
    if (!*found) return replying(refusal("commands.task.no-board"));
    const auto meant = invocation.context.database.read(
        [&](const auto& transaction) { return board->tasks().load(transaction).as_meant(list); });
    if (meant.refused) return malformed(invocation).transform(replying);
    return [board = *board, ids = meant.ids, action](storage::Transaction& transaction) {
        return action(transaction, board, ids);
    };
}

}  // namespace

github::Result<Action> on_board(const Invocation& invocation, std::string_view ids,
                                const BoardAction& action) {
    const auto text = campaign::tidied_lower(ids);
    std::string_view rest = text;
    const auto named = campaign::take_named_ids(rest);
    if (named.list.spelt().empty()) return malformed(invocation).transform(replying);
    auto board = campaign::board_in(invocation.context, invocation.issue.number);
    if (board && (!*board || !(named.campaign.empty() ||
                               absl::EqualsIgnoreCase((*board)->campaign().id, named.campaign)))) {
        const auto* meant = campaign_meant(invocation, named.campaign);
        if (meant == nullptr) return replying(no_campaign(invocation, named));
        return campaign::board_of(invocation.context, *meant)
            .and_then([&](std::optional<KeptBoard> elsewhere) {
                return acting_on(invocation, std::move(elsewhere), named.list, action);
            });
    }
    return std::move(board).and_then([&](std::optional<KeptBoard> here) {
        return acting_on(invocation, std::move(here), named.list, action);
    });
}

Reply reply_to(const Invocation& invocation, const KeptBoard& board, campaign::Ledger& ledger,
               const std::vector<std::string>& ids, const TaskRule& rule) {
    ClaimReplies verdicts;
    for (const auto& id : ids) verdicts.add(id, rule(ledger, board.campaign(), id));
    const auto tasks = ledger.standing();
    return verdicts.reply({{"issue", board.reference_from(invocation.context.repository.id)},
                           {"most", std::to_string(board.campaign().max_claims)},
                           {"example", fmt::format("/{} {}", invocation.command.name,
                                                   tasks.empty() ? "12" : tasks.front()->id)}});
}

github::Result<Action> on_tasks(const Invocation& invocation, std::string_view ids, const TaskRule& rule) {
    return on_board(invocation, ids,
                    [&invocation, rule](storage::Transaction& transaction, const KeptBoard& board,
                                        const std::vector<std::string>& meant) {
                        Reply reply;
                        board.tasks().change(transaction, invocation.person, invocation.at,
                                             [&](campaign::Ledger& ledger) {
                                                 reply = reply_to(invocation, board, ledger, meant, rule);
                                             });
                        return reply;
                    });
}

github::Result<std::map<std::string, std::string>> sample_ids(const Invocation& invocation) {
    return campaign::board_in(invocation.context, invocation.issue.number)
        .transform([&](const std::optional<KeptBoard>& board) {
            const auto* of_pull = campaign_meant(invocation, "");
            const auto repository_id =
                board ? board->tasks().repository_id : invocation.context.repository.id;
            const auto fallback = of_pull != nullptr ? of_pull->id : "";
            return samples_from(invocation.context.database.read([&](const auto& transaction) {
                return storage::tasks_of(transaction, repository_id, board ? board->campaign().id : fallback);
            }));
        });
}

}  // namespace docent::commands
