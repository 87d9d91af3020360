#include "service/review/replies.hpp"

#include <algorithm>

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "service/github/graphql.hpp"
#include "service/github/readers.hpp"

namespace docent::review {
namespace {

constexpr const char* kThreadReactionJob = "react-in-thread";
constexpr const char* kReviewReactionJob = "react-to-review";

/// The key of each of these jobs is its target, a space, and the answer's key or the reaction.
std::pair<std::string, std::string> target_and_rest(const storage::Job& job) {
    return absl::StrSplit(job.key, absl::MaxSplits(' ', 1));
}

void enqueue_once(storage::Transaction& transaction, const char* kind, storage::Thread pull, std::string key,
                  std::string payload = {}, storage::Time since = {}) {
    storage::enqueue(transaction, {.kind = kind,
                                   .thread = pull,
                                   .key = std::move(key),
                                   .payload = std::move(payload),
                                   .repeat = storage::Repeat::Never,
                                   .priority = storage::Priority::Interactive,
                                   .since = since});
}

/// The ids of docent's answers with that key.
github::Result<std::vector<storage::Id>> copies_of(worker::Context& context, int number,
                                                   const std::string& key, storage::Id thread,
                                                   storage::Time since) {
    const auto bot = context.services.github.bot_login(context.stop);
    if (!bot) return std::unexpected(bot.error());
    const auto ids = [&](const auto& comments) {
        std::vector<storage::Id> found;
        for (const github::Comment& comment : comments) {
            if (comment.author.login == *bot && worker::has_marker(comment.body, key))
                found.push_back(comment.id);
        }
        return found;
    };
    const auto from = std::chrono::floor<std::chrono::seconds>(since);
    const std::string& repository = context.repository.full_name;
    if (thread == 0) return github::list_comments(context.client, repository, number, from).transform(ids);
    return github::list_review_comments(context.client, repository, number, from)
        .transform([&](auto comments) {
            std::erase_if(comments, [&](const auto& comment) { return comment.in_reply_to != thread; });
            return ids(comments);
        });
}

worker::Outcome send_thread_reply(worker::Context& context, const storage::Job& job) {
    const auto [thread, key] = target_and_rest(job);
    const auto copies = copies_of(context, job.thread.number, key, std::stoll(thread), job.since);
    if (!copies) return std::unexpected(copies.error());
    if (copies->empty())
        return context.send("POST", fmt::format("/pulls/{}/comments/{}/replies", job.thread.number, thread),
                            {{"body", worker::with_marker(job.payload, key)}});
    for (const storage::Id twin : *copies | std::views::drop(1)) {
        const auto deleted = context.send("DELETE", fmt::format("/pulls/comments/{}", twin), nullptr);
        if (!deleted && !deleted.error().not_found()) return deleted;
    }
    return {};
}

worker::Outcome send_thread_reaction(worker::Context& context, const storage::Job& job) {
    const auto [comment, content] = target_and_rest(job);
    return context.send("POST", fmt::format("/pulls/comments/{}/reactions", comment), {{"content", content}});
}

worker::Outcome send_review_reaction(worker::Context& context, const storage::Job& job) {
    const auto [review, content] = target_and_rest(job);
    return github::react_to_review(context.client, review, content);
}

}  // namespace

void post_answer(storage::Transaction& transaction, const worker::NewComment& answer, storage::Id thread) {
    if (thread == 0) {
        worker::post_comment(transaction, answer);
    } else {
        enqueue_once(transaction, kThreadReplyJob, answer.thread, fmt::format("{} {}", thread, answer.key),
                     answer.body, answer.since);
    }
}

github::Result<bool> has_answer(worker::Context& context, int number, const std::string& key,
                                storage::Id thread, storage::Time since) {
    return copies_of(context, number, key, thread, since).transform([](const auto& ids) {
        return !ids.empty();
    });
}

void react_in_thread(storage::Transaction& transaction, storage::Thread pull, storage::Id comment,
                     const std::string& content) {
    enqueue_once(transaction, kThreadReactionJob, pull, fmt::format("{} {}", comment, content));
}

void react_to_review(storage::Transaction& transaction, storage::Thread pull, const std::string& node_id,
                     const std::string& content) {
    enqueue_once(transaction, kReviewReactionJob, pull, fmt::format("{} {}", node_id, content));
}

void install_replies(worker::Features& features) {
    features.jobs[kThreadReplyJob] = send_thread_reply;
    features.jobs[kThreadReactionJob] = send_thread_reaction;
    features.jobs[kReviewReactionJob] = send_review_reaction;
}

}  // namespace docent::review
