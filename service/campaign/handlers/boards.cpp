#include "service/campaign/handlers/boards.hpp"

#include <algorithm>

#include <absl/strings/match.h>

#include "checks/model/serialise.hpp"
#include "service/github/readers.hpp"

namespace docent::campaign {
namespace {

using worker::Context;
using worker::Outcome;
using MaybeBoard = github::Result<std::optional<KeptBoard>>;

/// A configuration may still give a repository's former name, which only GitHub can follow.
github::Result<std::optional<storage::Repository>> repository_named(Context& context,
                                                                    const std::string& name) {
    auto known = context.database.read(
        [&](const auto& transaction) { return storage::find_repository_named(transaction, name); });
    if (known) return known;
    const auto renamed = github::get_repository(context.client, name);
    if (!renamed && renamed.error().kind == github::Error::Kind::permanent) return std::nullopt;
    return renamed.transform([&](const webhooks::Repository& repository) {
        return context.database.read(
            [&](const auto& transaction) { return storage::find_repository(transaction, repository.id); });
    });
}

/// The public repositories that may keep a board in `host`, if that is public too.
github::Result<std::vector<storage::Repository>> guests_of(Context& host) {
    const auto configuration = host.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    std::vector<storage::Repository> guests;
    if (host.repository.is_private) return guests;
    for (const auto& name : (*configuration)->boards_for) {
        const auto guest = repository_named(host, name);
        if (!guest) return std::unexpected(guest.error());
        if (*guest && (*guest)->workable() && !(*guest)->is_private) guests.push_back(**guest);
    }
    return guests;
}

/// The board of one of `home`'s campaigns that is in that issue.
MaybeBoard board_at(Context& home, storage::Thread issue) {
    const auto configuration = home.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    for (const auto& campaign : (*configuration)->campaigns) {
        if (campaign.issue != issue.number) continue;
        auto board = board_of(home, campaign);
        if (!board || (*board && (*board)->thread() == issue)) return board;
    }
    return std::nullopt;
}

Outcome adopt_new_boards(Context& context) {
    const auto configuration = context.configuration();
    if (!configuration) return std::unexpected(configuration.error());
    for (const auto& campaign : (*configuration)->campaigns) {
        auto board = board_of(context, campaign);
        if (!board) return std::unexpected(board.error());
        if (!*board || (*board)->is_adopted()) continue;
        if (const auto found = (*board)->catch_up(); !found) return std::unexpected(found.error());
    }
    return {};
}

Outcome follow_issue(Context& context, const webhooks::User& sender, const webhooks::IssueEvent& event) {
    return board_in(context, event.issue.number).and_then([&](std::optional<KeptBoard> board) -> Outcome {
        if (!board) return {};
        if (event.previous.body) return board->on_edited(sender, *event.previous.body, event.issue.body);
        return board->catch_up().transform([](bool /*found*/) {});
    });
}

MaybeBoard board_named(Context& context, std::string_view id) {
    return context.configuration().and_then([&](const worker::Configuration* configuration) -> MaybeBoard {
        const auto* campaign = find_campaign(*configuration, id);
        return campaign != nullptr ? board_of(context, *campaign) : std::nullopt;
    });
}

}  // namespace

const config::Campaign* find_campaign(const config::RepositoryConfig& config, std::string_view id) {
    const auto found = std::ranges::find_if(config.campaigns, [&](const config::Campaign& campaign) {
        return absl::EqualsIgnoreCase(campaign.id, id);
    });
    return found == config.campaigns.end() ? nullptr : &*found;
}

MaybeBoard board_of(Context& home, const config::Campaign& campaign) {
    if (campaign.issue_repository.empty()) return KeptBoard(home, home, campaign);
    const auto sibling = repository_named(home, campaign.issue_repository);
    if (!sibling) return std::unexpected(sibling.error());
    if (!*sibling || !(*sibling)->workable()) return std::nullopt;
    if ((*sibling)->id == home.repository.id) return KeptBoard(home, home, campaign);
    Context host(home.services, **sibling, home.stop);
    return guests_of(host).transform([&](const std::vector<storage::Repository>& guests) {
        const bool welcome = std::ranges::contains(guests, home.repository.id, &storage::Repository::id);
        return welcome ? std::optional(KeptBoard(home, host, campaign)) : std::nullopt;
    });
}

MaybeBoard board_in(Context& host, int issue) {
    if (auto own = board_at(host, host.thread(issue)); !own || *own) return own;
    const auto guests = guests_of(host);
    if (!guests) return std::unexpected(guests.error());
    for (const auto& guest : *guests) {
        Context home(host.services, guest, host.stop);
        if (auto board = board_at(home, host.thread(issue)); !board || *board) return board;
    }
    return std::nullopt;
}

Outcome follow_boards(Context& context, const webhooks::Event& event) {
    if (const auto* issue = event.as<webhooks::IssueEvent>()) {
        return context.services.github.bot_login(context.stop).and_then([&](const std::string& docent) {
            return event.sender.login == docent ? Outcome{} : follow_issue(context, event.sender, *issue);
        });
    }
    // A new campaign comes with a change of the configuration, which is on the default branch.
    const auto* push = event.as<webhooks::PushEvent>();
    const bool may_be_new = push != nullptr ? push->ref == "refs/heads/" + context.repository.default_branch
                                            : event.as<webhooks::PullRequestEvent>() != nullptr;
    return may_be_new ? adopt_new_boards(context) : Outcome{};
}

Outcome write_board(Context& context, const storage::Job& job) {
    return board_named(context, job.key).and_then([](std::optional<KeptBoard> board) {
        return board ? board->write() : Outcome{};
    });
}

Outcome write_new_rows(Context& context, const storage::Job& job) {
    const std::vector<std::string> lines = storage::lines_of(job.payload);
    const std::string key = "new-rows:" + job.key;
    return board_named(context, lines.at(0)).and_then([&](std::optional<KeptBoard> board) -> Outcome {
        if (!board) return {};
        const auto trouble = checks::read_message(lines.at(1));
        if (!trouble) return board->add_new_work({lines.begin() + 2, lines.end()}, key);
        const checks::Message refusal{.key = "watch.no-audit",
                                      .excerpts = {{"watch.label.reason", messages::plain(*trouble)}}};
        context.database.write(
            [&](storage::Transaction& transaction) { board->say(transaction, refusal, key); });
        return {};
    });
}

void follow_audit(storage::Transaction& transaction, const Context& context,
                  const std::vector<storage::RowRequest>& requests, bool audited) {
    const storage::Id repository_id = context.repository.id;
    if (audited) {
        for (const config::Campaign& campaign :
             worker::saved_configuration(transaction, repository_id).campaigns)
            TaskStore{context.services, repository_id, campaign.id}.request_write(transaction);
    }
    const std::string trouble = storage::find_watch(transaction, repository_id).trouble;
    for (const storage::RowRequest& request : requests) {
        std::vector<std::string> lines{request.campaign, trouble.empty() ? "-" : trouble};
        lines.append_range(request.paths);
        storage::enqueue(transaction, {.kind = kNewRowsJob,
                                       .thread = context.thread(0),
                                       .key = std::to_string(request.id),
                                       .payload = storage::as_lines(lines)});
        storage::end_row_request(transaction, request.id);
    }
}

}  // namespace docent::campaign
