#include "service/worker/outbox.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/utf8.hpp"
#include "service/github/readers.hpp"
#include "service/github/url.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/mentions.hpp"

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
                                   .priority = comment.priority,
                                   .since = comment.since});
}

/// docent's own in the job's thread. They are looked for even on a first try: the database may have been
/// restored from a backup that was taken before one was made.
github::Result<std::vector<github::Comment>> own_comments(Context& context, const storage::Job& job) {
    const auto bot = context.services.github.bot_login(context.stop);
    if (!bot) {
        return std::unexpected(bot.error());
    }
    return github::list_comments(context.client, context.repository.full_name, job.thread.number,
                                 std::chrono::floor<std::chrono::seconds>(job.since))
        .transform([&](std::vector<github::Comment> comments) {
            std::erase_if(comments,
                          [&](const github::Comment& comment) { return comment.author.login != *bot; });
            return comments;
        });
}

Outcome delete_comment(Context& context, storage::Id id) {
    const Outcome deleted = context.send("DELETE", fmt::format("/issues/comments/{}", id), nullptr);
    return !deleted && deleted.error().not_found() ? Outcome{} : deleted;
}

/// Deletes each comment with that key but one: `kept`, or else the first. Returns that one's id, or 0.
github::Result<storage::Id> only_copy(Context& context, const std::vector<github::Comment>& comments,
                                      std::string_view key, storage::Id kept = 0) {
    for (const github::Comment& comment : comments) {
        if (!has_marker(comment.body, key) || comment.id == kept) continue;
        if (kept == 0) {
            kept = comment.id;
        } else if (const Outcome deleted = delete_comment(context, comment.id); !deleted) {
            return std::unexpected(deleted.error());
        }
    }
    return kept;
}

github::Result<storage::Id> create_comment(Context& context, const storage::Job& job,
                                           const std::string& body) {
    return context.client
        .send("POST", context.api_path(fmt::format("/issues/{}/comments", job.thread.number)),
              {{"body", body}})
        .transform([](const nlohmann::json& comment) { return webhooks::id_field(comment, "id"); });
}

void remember_comment(Context& context, const storage::Job& job, storage::Id id) {
    context.database.write([&](auto& transaction) { storage::set_remote_id(transaction, job.id, id); });
}

/// The bodies of the job's comments, each with its key.
std::vector<std::pair<std::string, std::string>> parts_of(Context& context, const storage::Job& job) {
    SplitMentions split = split_mentions(job.payload);
    std::vector<std::pair<std::string, std::string>> parts{{job.key, std::move(split.text)}};
    for (const std::vector<std::string>& logins : split.further) {
        const auto languages = context.database.read([&](const storage::Transaction& transaction) {
            return saved_configuration(transaction, job.thread.repository_id).languages;
        });
        parts.emplace_back(fmt::format("{}:{}", job.key, parts.size() + 1),
                           fmt::format("{}\n\n@{}", messages::markdown({"comment.also-for"}, languages),
                                       absl::StrJoin(logins, " @")));
    }
    return parts;
}

/// With a `remote_id` it was all posted before, and the job only looks for twins.
Outcome send_comment_once(Context& context, const storage::Job& job) {
    const auto comments = own_comments(context, job);
    if (!comments) {
        return std::unexpected(comments.error());
    }
    github::Result<storage::Id> id = 0;
    for (const auto& [key, body] : parts_of(context, job)) {
        id = only_copy(context, *comments, key);
        if (id && *id == 0 && job.remote_id == 0) id = create_comment(context, job, with_marker(body, key));
        if (!id) return std::unexpected(id.error());
    }
    if (job.remote_id == 0) remember_comment(context, job, *id);
    return {};
}

/// Brings the comment with that id, or none for 0, into line with the job. Returns the id that it then has.
github::Result<storage::Id> update_comment(Context& context, const storage::Job& job, storage::Id id) {
    if (job.payload.empty()) {
        return (id == 0 ? Outcome{} : delete_comment(context, id)).transform([] { return storage::Id{0}; });
    }
    const std::string body = with_marker(job.payload, job.key);
    if (id == 0) return create_comment(context, job, body);
    const Outcome edited = context.send("PATCH", fmt::format("/issues/comments/{}", id), {{"body", body}});
    if (!edited && edited.error().not_found()) remember_comment(context, job, 0);
    return edited.transform([&] { return id; });
}

Outcome send_kept_comment(Context& context, const storage::Job& job) {
    github::Result<storage::Id> id = job.remote_id;
    if (job.remote_id == 0 || job.doubted) {
        id = own_comments(context, job).and_then([&](const std::vector<github::Comment>& comments) {
            return only_copy(context, comments, job.key, job.remote_id);
        });
    }
    return id.and_then([&](storage::Id earlier) { return update_comment(context, job, earlier); })
        .transform([&](storage::Id present) { remember_comment(context, job, present); });
}

/// GitHub tells docent of its own comments too, and so of one that landed after it had been sent again.
Outcome look_for_twins(Context& context, const webhooks::Event& event) {
    const auto* detail = event.as<webhooks::CommentEvent>();
    if (detail == nullptr || event.action != "created" || !detail->comment.author.is_bot) return {};
    context.database.write([&](storage::Transaction& transaction) {
        for (const char* kind : {kPostComment, kKeepComment}) {
            for (const storage::Job& job :
                 storage::doubted_writes(transaction, context.thread(detail->issue.number), kind)) {
                // Without its end, a marker also begins those of the comment's further parts.
                if (detail->comment.body.contains(absl::StripSuffix(marker(job.key), " -->")))
                    storage::repeat_job(transaction, job);
            }
        }
    });
    return {};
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
    features.on_event.emplace_back(look_for_twins);
    features.jobs[kPostComment] = send_comment_once;
    features.jobs[kKeepComment] = send_kept_comment;
    features.jobs[kAddLabel] = send_label;
    features.jobs[kReact] = send_reaction;
}

}  // namespace docent::worker
