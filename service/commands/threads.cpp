#include "service/commands/threads.hpp"

#include <algorithm>

#include "service/commands/obey.hpp"
#include "service/github/readers.hpp"
#include "service/worker/lag.hpp"
#include "storage/campaign_commands.hpp"

namespace docent::commands {
namespace {

using storage::Time;
using webhooks::Comment;
using worker::Context;
using worker::Outcome;
using Obeyed = std::map<storage::Id, storage::ObeyedComment>;

Time follow(Context& context, int number, Time since) {
    return context.database.write([&](auto& transaction) {
        return storage::follow_thread(transaction, context.thread(number), since);
    });
}

/// Whether the thread, as it was read, has caught up with the event. If the comment is nowhere, the job is
/// tried a few times and then dropped.
Outcome await_comment(Context& context, const webhooks::CommentEvent& event,
                      const std::vector<Comment>& comments) {
    const Comment& told = event.comment;
    const auto read = std::ranges::find(comments, told.id, &Comment::id);
    if (read == comments.end()) {
        return github::get_comment(context.client, context.repository.full_name, told.id)
            .and_then(
                [&](const Comment&) { return worker::look_again(context.failures, worker::Lag::Certain); });
    }
    const bool suspect = read->updated_at < told.updated_at || event.previous.body == read->body;
    return suspect && read->body != told.body
               ? worker::unless_newer(context.failures, read->updated_at, told.updated_at)
               : Outcome{};
}

/// Those written or edited since docent last read the thread, the held ones, and the event's own.
github::Result<std::vector<Comment>> recent_comments(Context& context, const webhooks::CommentEvent& event,
                                                     Time since, const Obeyed& obeyed) {
    Time oldest_wanted = event.comment.updated_at;
    for (const auto& [id, record] : obeyed) {
        since = std::max(since, record.edited_at);
        if (record.held) oldest_wanted = std::min(oldest_wanted, record.edited_at);
    }
    auto comments =
        github::list_comments(context.client, context.repository.full_name, event.issue.number,
                              std::chrono::floor<std::chrono::seconds>(std::min(since, oldest_wanted)));
    if (!comments) return comments;
    std::ranges::sort(*comments, {}, &Comment::id);
    return await_comment(context, event, *comments).transform([&] { return *std::move(comments); });
}

/// A held comment that was deleted, or lost its commands, must not have the thread read that far back for
/// ever.
void forget_withdrawn(Context& context, int number, const std::vector<Comment>& comments,
                      const Obeyed& obeyed) {
    for (const auto& [id, record] : obeyed) {
        if (!record.held) continue;
        const auto comment = std::ranges::find(comments, id, &Comment::id);
        if (comment != comments.end() && keys_of(orders_in(comment->body)) != record.commands) continue;
        context.database.write([&](storage::Transaction& transaction) {
            storage::save_obeyed_comment(transaction, context.thread(number), id,
                                         {.edited_at = record.edited_at, .commands = record.commands});
        });
    }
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
    forget_withdrawn(context, event.issue.number, *comments, obeyed);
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
