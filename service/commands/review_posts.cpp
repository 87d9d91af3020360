#include "service/commands/review_posts.hpp"

#include <fmt/format.h>

#include "service/commands/obey.hpp"
#include "service/github/readers.hpp"
#include "service/worker/lag.hpp"
#include "storage/campaign_commands.hpp"

namespace docent::commands {
namespace {

ReviewPost post_of(const webhooks::ReviewComment& comment) {
    return {.text = comment,
            .key = fmt::format("line:{}", comment.id),
            .thread = comment.in_reply_to != 0 ? comment.in_reply_to : comment.id};
}

ReviewPost post_of(const webhooks::Review& review) {
    const webhooks::Time at = review.submitted_at.value_or(webhooks::Time());
    return {.text = {.id = review.id,
                     .author = review.author,
                     .body = review.body,
                     .created_at = at,
                     .updated_at = at},
            .key = fmt::format("review:{}", review.id),
            .review_node = review.node_id};
}

/// The keys of what has been dealt with. `before` is the text that an edit replaced: if docent was not there
/// when it was written, its commands are left alone.
std::vector<std::string> earlier_keys(worker::Context& context, const webhooks::PullRequest& pull,
                                      const ReviewPost& post, const std::optional<std::string>& before) {
    const auto obeyed = context.database.read([&](const storage::Transaction& transaction) {
        return storage::obeyed_review_post(transaction, context.repository.id, post.key);
    });
    if (obeyed || !before) return obeyed.value_or(std::vector<std::string>());
    const storage::Time since = context.database.write([&](storage::Transaction& transaction) {
        return storage::follow_thread(transaction, context.thread(pull.number), pull.updated_at);
    });
    return post.text.created_at < since ? keys_of(orders_in(*before)) : std::vector<std::string>();
}

/// The event may be stale, so it only says whether the post is worth reading.
template <typename Read>
worker::Outcome follow_post(worker::Context& context, const webhooks::PullRequest& pull,
                            const ReviewPost& told, const std::optional<std::string>& before, Read read) {
    if (told.text.author.is_bot || told.text.author.id == 0) return {};
    const std::vector<std::string> earlier = earlier_keys(context, pull, told, before);
    if (earlier == keys_of(orders_in(told.text.body))) return {};
    if (is_silenced(context, told.text.author)) return obey(context, pull, told, earlier);
    return read().and_then([&](const auto& now) {
        const bool lags = now.body == before && now.body != told.text.body;
        return (lags ? worker::look_again(context.failures, worker::Lag::Possible) : worker::Outcome{})
            .and_then([&] { return obey(context, pull, post_of(now), earlier); });
    });
}

worker::Outcome follow_comments_of(worker::Context& context, const webhooks::ReviewEvent& event) {
    const auto comments = github::list_comments_of_review(context.client, context.repository.full_name,
                                                          event.pull.number, event.review.id);
    if (!comments) return std::unexpected(comments.error());
    for (const webhooks::ReviewComment& comment : *comments) {
        const worker::Outcome followed =
            follow_post(context, event.pull, post_of(comment), std::nullopt,
                        [&] { return github::Result<webhooks::ReviewComment>(comment); });
        if (!followed) return followed;
    }
    return {};
}

}  // namespace

worker::Outcome follow_review(worker::Context& context, const webhooks::Event& event) {
    if (event.action == "deleted" || event.action == "dismissed") return {};
    const std::string& repository = context.repository.full_name;
    if (const auto* line = event.as<webhooks::ReviewCommentEvent>()) {
        return follow_post(context, line->pull, post_of(line->comment), line->previous.body, [&] {
            return github::get_review_comment(context.client, repository, line->comment.id);
        });
    }
    const auto* whole = event.as<webhooks::ReviewEvent>();
    if (whole == nullptr || whole->review.author.is_bot || whole->review.state == "pending") return {};
    // Its comments go first, so that a `/fix` in its body leaves out what they dismiss.
    const worker::Outcome comments =
        event.action == "submitted" ? follow_comments_of(context, *whole) : worker::Outcome{};
    return comments.and_then([&] {
        return follow_post(context, whole->pull, post_of(whole->review), whole->previous.body, [&] {
            return github::get_review(context.client, repository, whole->pull.number, whole->review.id);
        });
    });
}

}  // namespace docent::commands
