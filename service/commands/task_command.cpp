#include "service/commands/task_command.hpp"

#include <array>
#include <map>
#include <ranges>

#include <absl/strings/match.h>
#include <fmt/format.h>

#include "service/campaign/handlers/boards.hpp"
#include "service/campaign/notation/tidied.hpp"
#include "service/campaign/notation/title.hpp"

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
                    {"example", fmt::format("{}:{}", ids.front(), named.list.ids.front())}});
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

Action applying(const Invocation& invocation, const KeptBoard& board, const std::vector<std::string>& ids,
                const TaskRule& rule) {
    return [&invocation, board, ids, rule](storage::Transaction& transaction) {
        ClaimReplies verdicts;
        std::string sample = "12";
        board.tasks().change(transaction, invocation.person, invocation.at, [&](campaign::Ledger& ledger) {
            for (const auto& id : ids) verdicts.add(id, rule(ledger, board.campaign(), id));
            if (const auto tasks = ledger.standing(); !tasks.empty()) sample = tasks.front()->id;
        });
        return verdicts.reply({{"issue", board.reference_from(invocation.context.repository.id)},
                               {"most", std::to_string(board.campaign().max_claims)},
                               {"example", fmt::format("/{} {}", invocation.command.name, sample)}});
    };
}

github::Result<Action> on_board(const Invocation& invocation, std::optional<KeptBoard> board,
                                const std::vector<std::string>& ids, const TaskRule& rule) {
    if (!board) return replying(refusal("commands.task.no-board"));
    return board->catch_up().transform([&](bool found) {
        return found ? applying(invocation, *board, ids, rule) : replying(refusal("commands.task.no-board"));
    });
}

}  // namespace

github::Result<Action> on_tasks(const Invocation& invocation, std::string_view ids, const TaskRule& rule) {
    const auto text = campaign::tidied_lower(ids);
    std::string_view rest = text;
    const auto named = campaign::take_named_ids(rest);
    if (named.list.ids.empty() || named.list.refused) {
        return replying(
            refusal("commands.task.malformed",
                    {{"command", fmt::format("/{} {}", invocation.command.name, invocation.command.example)},
                     {"most", std::to_string(campaign::kMaxRange)}}));
    }
    auto here = campaign::board_in(invocation.context, invocation.issue.number);
    if (!here) return std::unexpected(here.error());
    if (*here && (named.campaign.empty() || absl::EqualsIgnoreCase((*here)->campaign().id, named.campaign))) {
        return on_board(invocation, *std::move(here), named.list.ids, rule);
    }
    const auto* meant = campaign_meant(invocation, named.campaign);
    if (meant == nullptr) return replying(no_campaign(invocation, named));
    return campaign::board_of(invocation.context, *meant).and_then([&](std::optional<KeptBoard> board) {
        return on_board(invocation, std::move(board), named.list.ids, rule);
    });
}

}  // namespace docent::commands
