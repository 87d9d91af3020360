#include "service/commands/threads.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/commands/obey.hpp"
#include "service/github/readers.hpp"
#include "storage/campaign_commands.hpp"

namespace docent::commands {
namespace {

using storage::Time;
using webhooks::Comment;
using worker::Context;
using worker::Outcome;
using Obeyed = std::map<storage::Id, storage::ObeyedComment>;

/// GitHub's servers do not agree on the time to the second.
constexpr std::chrono::minutes kClockSlack{1};

Time follow(Context& context, int number, Time since) {
    return context.database.write([&](auto& transaction) {
        return storage::follow_thread(transaction, context.thread(number), since);
    });
}

/// Those written or edited since docent last read the thread, and always the event's own unless it is
/// deleted.
github::Result<std::vector<Comment>> recent_comments(Context& context, const webhooks::CommentEvent& event,
                                                     Time since, const Obeyed& obeyed) {
    for (const auto& [id, record] : obeyed) since = std::max(since, record.edited_at);
    const auto from = std::chrono::floor<std::chrono::seconds>(
        std::min<Time>(since, event.comment.updated_at) - kClockSlack);
    const auto listed = context.client.list(
        context.api_path(fmt::format("/issues/{}/comments?since={:%FT%TZ}", event.issue.number, from)));
    if (!listed) return std::unexpected(listed.error());
    std::vector<Comment> comments;
    comments.reserve(listed->size());
    for (const auto& json : *listed) comments.push_back(webhooks::read_comment(json));
    if (!std::ranges::contains(comments, event.comment.id, &Comment::id)) {
        const auto own = github::get_comment(context.client, context.repository.full_name, event.comment.id);
        if (!own && !own.error().not_found()) return std::unexpected(own.error());
        if (own) comments.push_back(*own);
    }
    std::ranges::sort(comments, {}, &Comment::id);
    return comments;
}

/// The keys of what in `comment` has been dealt with; nothing if all of it is to be left alone.
std::optional<std::vector<std::string>> dealt_with(const Comment& comment,
                                                   const webhooks::CommentEvent& event, Time since,
                                                   const Obeyed& obeyed) {
    if (const auto record = obeyed.find(comment.id); record != obeyed.end()) {
        if (comment.updated_at < record->second.edited_at) return std::nullopt;
        return record->second.commands;
    }
    if (comment.id == event.comment.id && event.previous.body && comment.created_at <= since) {
        return keys_of(orders_in(*event.previous.body));
    }
    // Times are whole seconds. Within the first one, ids tell which comments came later.
    const bool follows_known =
        comment.id >= event.comment.id || (!obeyed.empty() && comment.id > obeyed.begin()->first);
    if (comment.created_at > since || (comment.created_at == since && follows_known))
        return std::vector<std::string>();
    return std::nullopt;
}

Outcome follow_comment(Context& context, const webhooks::CommentEvent& event) {
    const auto& own = event.comment;
    const Time since =
        follow(context, event.issue.number, event.previous.body ? own.updated_at : own.created_at);
    const auto obeyed = context.database.read([&](const auto& transaction) {
        return storage::obeyed_comments(transaction, context.thread(event.issue.number));
    });
    const auto earlier = dealt_with(own, event, since, obeyed);
    if (own.author.is_bot || !earlier || *earlier == keys_of(orders_in(own.body))) return {};
    if (is_silenced(context, own.author)) return obey(context, event.issue, own, *earlier);

    const auto comments = recent_comments(context, event, since, obeyed);
    if (!comments) return std::unexpected(comments.error());
    for (const auto& comment : *comments) {
        const auto done = dealt_with(comment, event, since, obeyed);
        if (comment.author.is_bot || comment.author.id == 0 || !done) continue;
        // One that can never be run must not hold up the others; its own event reports the failure.
        auto outcome = obey(context, event.issue, comment, *done);
        if (!outcome && (comment.id == own.id || outcome.error().kind != github::Error::Kind::permanent))
            return outcome;
    }
    return {};
}

}  // namespace

Outcome follow_thread(Context& context, const webhooks::Event& event) {
    if (const auto* comment = event.as<webhooks::CommentEvent>()) {
        return event.action == "deleted" ? Outcome{} : follow_comment(context, *comment);
    }
    const webhooks::Issue* issue = nullptr;
    if (const auto* about_issue = event.as<webhooks::IssueEvent>()) issue = &about_issue->issue;
    if (const auto* about_pull = event.as<webhooks::PullRequestEvent>()) issue = &about_pull->pull;
    if (issue != nullptr)
        follow(context, issue->number,
               event.action == "opened" ? issue->created_at - std::chrono::seconds(1) : issue->updated_at);
    return {};
}

}  // namespace docent::commands
