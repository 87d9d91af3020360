#include "service/worker/outbox.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/utf8.hpp"
#include "service/github/readers.hpp"
#include "service/github/url.hpp"

namespace docent::worker {
namespace {

constexpr const char* kPostComment = "post-comment";
constexpr const char* kKeepComment = "keep-comment";
constexpr const char* kAddLabel = "add-label";
constexpr const char* kReact = "react";

void enqueue_comment(storage::Transaction& transaction, const NewComment& comment, const char* kind,
                     storage::Repeat repeat) {
    storage::enqueue(transaction, {.kind = kind,
                                   .thread = comment.thread,
                                   .key = comment.key,
                                   .payload = comment.body,
                                   .repeat = repeat,
                                   .priority = comment.priority});
}

/// The id of the comment that the job made before, or 0.
github::Result<storage::Id> earlier_comment(Context& context, const storage::Job& job) {
    const auto bot = context.services.github.bot_login(context.stop);
    if (!bot) {
        return std::unexpected(bot.error());
    }
    return github::list_comments(context.client, context.repository.full_name, job.thread.number)
        .transform([&](const std::vector<github::Comment>& comments) {
            const auto ours = std::ranges::find_if(comments, [&](const github::Comment& comment) {
                return comment.author.login == *bot && has_marker(comment.body, job.key);
            });
            return ours == comments.end() ? 0 : ours->id;
        });
}

Outcome create_comment(Context& context, const storage::Job& job) {
    return context.send("POST", fmt::format("/issues/{}/comments", job.thread.number),
                        {{"body", with_marker(job.payload, job.key)}});
}

// Both kinds of comment look for their marker even on a first try: the database may have been restored from
// a backup that was taken before the comment was made.

Outcome send_comment_once(Context& context, const storage::Job& job) {
    return earlier_comment(context, job).and_then([&](storage::Id earlier) {
        return earlier == 0 ? create_comment(context, job) : Outcome{};
    });
}

Outcome send_kept_comment(Context& context, const storage::Job& job) {
    if (job.payload.empty() && !job.tried) {
        return {};
    }
    return earlier_comment(context, job).and_then([&](storage::Id earlier) {
        if (earlier == 0) {
            return job.payload.empty() ? Outcome{} : create_comment(context, job);
        }
        const std::string path = fmt::format("/issues/comments/{}", earlier);
        return job.payload.empty()
                   ? context.send("DELETE", path, nullptr)
                   : context.send("PATCH", path, {{"body", with_marker(job.payload, job.key)}});
    });
}

Outcome send_label(Context& context, const storage::Job& job) {
    return context.send("POST", fmt::format("/issues/{}/labels", job.thread.number),
                        {{"labels", nlohmann::json::array({job.key})}});
}

/// The key is "COMMENT:CONTENT". GitHub keeps one reaction of a kind for each author, so a repeat is
/// harmless.
Outcome send_reaction(Context& context, const storage::Job& job) {
    const std::size_t colon = job.key.find(':');
    return context.send("POST", fmt::format("/issues/comments/{}/reactions", job.key.substr(0, colon)),
                        {{"content", job.key.substr(colon + 1)}});
}

}  // namespace

void post_comment(storage::Transaction& transaction, const NewComment& comment) {
    enqueue_comment(transaction, comment, kPostComment, storage::Repeat::Never);
}

void keep_comment(storage::Transaction& transaction, const NewComment& comment) {
    enqueue_comment(transaction, comment, kKeepComment, storage::Repeat::IfChanged);
}

void add_labels(storage::Transaction& transaction, storage::Thread thread,
                const std::vector<std::string>& labels) {
    for (const std::string& label : labels) {
        storage::enqueue(transaction, {.kind = kAddLabel,
                                       .thread = thread,
                                       .key = label,
                                       .repeat = storage::Repeat::Never,
                                       .priority = storage::Priority::Background});
    }
}

void react(storage::Transaction& transaction, storage::Thread thread, storage::Id comment,
           const std::string& content) {
    storage::enqueue(transaction, {.kind = kReact,
                                   .thread = thread,
                                   .key = fmt::format("{}:{}", comment, content),
                                   .repeat = storage::Repeat::Never,
                                   .priority = storage::Priority::Interactive});
}

std::string marker(std::string_view key) {
    return fmt::format("<!-- docent:{} -->", absl::StrReplaceAll(github::encode(key), {{"%3A", ":"}}));
}

std::string with_marker(std::string_view body, std::string_view key) {
    return fmt::format(
        "{}\n\n{}", absl::StripTrailingAsciiWhitespace(checks::cut_between_characters(body, kMaxBodyBytes)),
        marker(key));
}

bool has_marker(std::string_view body, std::string_view key) {
    return absl::StripTrailingAsciiWhitespace(body).ends_with(marker(key));
}

void install_outbox(Features& features) {
    features.jobs[kPostComment] = send_comment_once;
    features.jobs[kKeepComment] = send_kept_comment;
    features.jobs[kAddLabel] = send_label;
    features.jobs[kReact] = send_reaction;
}

}  // namespace docent::worker
