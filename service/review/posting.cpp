#include "service/review/posting.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "checks/model/digest.hpp"
#include "checks/model/serialise.hpp"
#include "service/github/readers.hpp"
#include "service/review/comment.hpp"
#include "service/review/history.hpp"
#include "service/review/replies.hpp"
#include "service/review/resolving.hpp"
#include "service/worker/lag.hpp"
#include "service/worker/outbox.hpp"
#include "storage/checks.hpp"

namespace docent::review {
namespace {

using checks::Finding;
using nlohmann::json;
using storage::FindingRecord;
using storage::FindingStatus;
using worker::Outcome;

constexpr int kUnprocessable = 422;

void request_edit(storage::Transaction& transaction, storage::Thread pull, FindingRecord& record,
                  const Languages& languages) {
    if (record.comment_id == 0) {
        return;
    }
    std::string body = comment_body(record, languages);
    if (std::string digest = checks::digest({body}); digest != record.comment_digest) {
        record.comment_digest = std::move(digest);
        storage::enqueue(transaction, {.kind = std::string(kEditCommentJob),
                                       .thread = pull,
                                       .key = std::to_string(record.comment_id),
                                       .payload = std::move(body),
                                       .priority = storage::Priority::Background});
    }
}

bool awaits_read_back(const FindingRecord& record) {
    return record.said && !record.layout.empty() && record.comment_id == 0;
}

/// A review that landed late, after it had been sent again, has left a second comment on each finding.
void request_removal_of_twins(storage::Transaction& transaction, storage::Thread pull,
                              const FindingRecord& record,
                              const std::vector<github::ReviewComment>& comments) {
    if (!std::ranges::contains(comments, record.comment_id, &github::ReviewComment::id)) return;
    for (const github::ReviewComment& comment : comments) {
        if (comment.id == record.comment_id || !worker::has_marker(comment.body, comment_key(record.id)))
            continue;
        storage::enqueue(transaction, {.kind = std::string(kEditCommentJob),
                                       .thread = pull,
                                       .key = std::to_string(comment.id),
                                       .repeat = storage::Repeat::Never});
    }
}

/// It is still to be said, or its comment was sent and has not been read back.
bool needs_review_job(const FindingRecord& record) {
    return (!record.said && record.status == FindingStatus::Open) ||
           (!record.layout.empty() && record.comment_id == 0);
}

/// What the findings at one head still need.
struct Backlog {
    std::vector<Finding> unsaid;
    std::vector<checks::Edit> offered;
};

Backlog backlog_of(const std::vector<FindingRecord>& records, const std::string& head) {
    Backlog backlog;
    for (const FindingRecord& record : records) {
        const auto finding = checks::read_finding(record.finding);
        if (!finding || record.status != FindingStatus::Open || record.seen_head != head) {
            continue;
        }
        if (!record.said) {
            backlog.unsaid.push_back(*finding);
        } else if (const checks::Edit* edit = suggestion_of(*finding, read_layout(record.layout));
                   edit != nullptr && !record.returned) {
            backlog.offered.push_back(*edit);
        }
    }
    return backlog;
}

/// One run of the review job. Nothing counts as said until GitHub has accepted or shown it, so a crash or
/// an unclear reply at any point leads to the same comments.
class Posting {
public:
    Posting(worker::Context& context, const storage::Job& job)
        : context_(context),
          pull_(job.thread),
          head_(job.payload),
          languages_(context.database.read([&](const storage::Transaction& transaction) {
              return worker::saved_configuration(transaction, pull_.repository_id).languages;
          })) {}

    Outcome run() {
        return read_back()
            .and_then([&]() -> Outcome {
                const Backlog backlog = backlog_of(records(), head_);
                if (backlog.unsaid.empty()) {
                    return {};
                }
                // The head is asked for second, so that the diff is known to be its own.
                return diff_for(context_.client, context_.repository.full_name, pull_.number, backlog.unsaid)
                    .and_then([&](const Diff& diff) {
                        return if_still_current([&] { return post_or_summarise(backlog, diff); });
                    });
            })
            .and_then([&] {
                return std::ranges::any_of(records(), awaits_read_back)
                           ? worker::look_again(context_.failures, worker::Lag::Possible)
                           : Outcome{};
            });
    }

private:
    [[nodiscard]] std::vector<FindingRecord> records() const {
        return context_.database.read(
            [&](const auto& transaction) { return storage::findings_of(transaction, pull_); });
    }

    /// Runs `action` unless the pull request is closed or has another head. Then the check is made to run
    /// again, so that the findings are said even if it reopens or returns to this head.
    template <typename Action>
    Outcome if_still_current(Action action) {
        return context_.read_pull(pull_.number).and_then([&](const github::PullRequest& pull) -> Outcome {
            if (pull.open && pull.head.sha == head_) {
                return action();
            }
            context_.database.write([&](storage::Transaction& transaction) {
                if (storage::Check check = storage::find_check(transaction, pull_); check.head == head_) {
                    check.inputs.clear();
                    storage::save_check(transaction, pull_, check);
                }
                storage::request_check(transaction, pull_);
            });
            return {};
        });
    }

    Outcome post_or_summarise(const Backlog& backlog, const Diff& diff) {
        Outcome posted = post(backlog.unsaid, plan_review(backlog.unsaid, diff, backlog.offered));
        if (!posted && posted.error().status == kUnprocessable && posted.error().retry_after.count() == 0) {
            // GitHub does not say whether it minds an anchor, or a commit that was just pushed away.
            spdlog::warn("the review was refused: {}", posted.error().message);
            posted = if_still_current([&] { return post(backlog.unsaid, plan_review(backlog.unsaid, {})); });
        }
        return posted.and_then([&] { return read_back(); });
    }

    Outcome post(const std::vector<Finding>& findings, const ReviewPlan& plan) {
        std::vector<std::string_view> ids{head_};
        for (const Finding& finding : findings) {
            ids.push_back(finding.id);
        }
        const std::string key = "review:" + checks::digest(ids);
        note_intent(findings, plan, key);
        json comments = json::array();
        for (const PlacedComment& comment : plan.comments) {
            comments.push_back(comment_json(comment, languages_));
        }
        spdlog::info("posting a review of {} findings with {} comments", findings.size(), comments.size());
        return context_
            .send("POST", fmt::format("/pulls/{}/reviews", pull_.number),
                  {{"commit_id", head_},
                   {"event", "COMMENT"},
                   {"body", worker::with_marker(review_body(plan, languages_), key)},
                   {"comments", comments}})
            .transform([&] { note_said(key); });
    }

    void note_said(const std::string& key) {
        context_.database.write([&](storage::Transaction& transaction) {
            for (FindingRecord& record : storage::findings_of(transaction, pull_)) {
                if (record.review != key) continue;
                record.said = true;
                storage::save_finding(transaction, pull_, record);
            }
        });
    }

    void note_intent(const std::vector<Finding>& findings, const ReviewPlan& plan, const std::string& key) {
        context_.database.write([&](storage::Transaction& transaction) {
            for (const Finding& finding : findings) {
                const auto comment = std::ranges::find_if(plan.comments, [&](const PlacedComment& placed) {
                    return placed.finding.id == finding.id;
                });
                FindingRecord record = storage::find_finding(transaction, pull_, finding.id).value();
                record.review = key;
                record.layout = comment == plan.comments.end() ? "" : serialise(comment->layout);
                storage::save_finding(transaction, pull_, record);
            }
        });
    }

    /// Marks as said whatever GitHub has with docent's name and marker on it.
    Outcome read_back() {
        const auto bot = context_.services.github.bot_login(context_.stop);
        if (!bot) {
            return std::unexpected(bot.error());
        }
        auto reviews = github::list_reviews(context_.client, context_.repository.full_name, pull_.number);
        if (!reviews) {
            return std::unexpected(reviews.error());
        }
        const auto foreign = [&](const auto& post) { return post.author.login != *bot; };
        std::erase_if(*reviews, foreign);
        if (reviews->empty()) {
            return {};
        }
        return github::list_review_comments(context_.client, context_.repository.full_name, pull_.number)
            .transform([&](std::vector<github::ReviewComment> comments) {
                std::erase_if(comments, foreign);
                adopt(*reviews, comments);
            });
    }

    void adopt(const std::vector<github::Review>& reviews,
               const std::vector<github::ReviewComment>& comments) {
        const auto marked = [](const std::string& key) {
            return [key](const auto& post) { return worker::has_marker(post.body, key); };
        };
        context_.database.write([&](storage::Transaction& transaction) {
            for (FindingRecord& record : storage::findings_of(transaction, pull_)) {
                if (record.comment_id != 0) {
                    request_removal_of_twins(transaction, pull_, record, comments);
                    continue;
                }
                const auto comment = std::ranges::find_if(comments, marked(comment_key(record.id)));
                if (comment != comments.end()) {
                    record.comment_id = comment->id;
                    record.comment_digest = checks::digest({comment->body});
                    request_edit(transaction, pull_, record, languages_);
                    request_removal_of_twins(transaction, pull_, record, comments);
                } else if (record.said || !std::ranges::any_of(reviews, marked(record.review))) {
                    continue;
                }
                record.said = true;
                storage::save_finding(transaction, pull_, record);
            }
            request_resolving(transaction, pull_);
        });
    }

    worker::Context& context_;
    storage::Thread pull_;
    std::string head_;
    Languages languages_;
};

}  // namespace

json comment_json(const PlacedComment& comment, const Languages& languages) {
    json result{{"path", comment.finding.path},
                {"line", comment.lines.last},
                {"side", "RIGHT"},
                {"body", comment_body(comment.finding, comment.layout, languages)}};
    if (comment.lines.first < comment.lines.last) {
        result["start_line"] = comment.lines.first;
        result["start_side"] = "RIGHT";
    }
    return result;
}

github::Result<Diff> diff_for(const github::Client& client, std::string_view repository, int number,
                              const std::vector<Finding>& findings) {
    const std::set<std::string> paths(std::from_range, findings | std::views::transform(&Finding::path));
    return github::find_pull_files(client, repository, number, paths)
        .transform([](const std::vector<github::PullFile>& files) {
            Diff diff;
            for (const github::PullFile& file : files) {
                const std::string patch = file.patch.value_or("");
                diff[file.path] = {hunks_of(patch), lines_after_deletions(patch)};
            }
            return diff;
        });
}

void record_findings(storage::Transaction& transaction, storage::Thread pull, const checks::Report& report,
                     const checks::Settings& settings, const Languages& languages) {
    bool news = false;
    for (FindingRecord& record : changes_after(storage::findings_of(transaction, pull), report, settings)) {
        news = news || needs_review_job(record);
        request_edit(transaction, pull, record, languages);
        storage::save_finding(transaction, pull, record);
    }
    request_resolving(transaction, pull);
    if (news) {
        storage::enqueue(
            transaction,
            {.kind = std::string(kReviewJob), .thread = pull, .payload = report.head, .result = true});
    }
}

void withdraw_finding(storage::Transaction& transaction, storage::Thread pull, const std::string& id,
                      const Languages& languages) {
    FindingRecord record = storage::find_finding(transaction, pull, id).value();
    record.status = FindingStatus::Withdrawn;
    record.status_head = record.seen_head;
    request_edit(transaction, pull, record, languages);
    storage::save_finding(transaction, pull, record);
    request_resolving(transaction, pull);
}

Outcome send_review(worker::Context& context, const storage::Job& job) {
    return Posting(context, job).run();
}

Outcome look_for_twin_review(worker::Context& context, const webhooks::Event& event) {
    const auto* detail = event.as<webhooks::ReviewEvent>();
    if (detail == nullptr || event.action != "submitted" || !detail->review.author.is_bot) return {};
    context.database.write([&](storage::Transaction& transaction) {
        // A reply in a thread comes as a review too.
        for (const std::string_view kind : {kReviewJob, std::string_view(kThreadReplyJob)}) {
            for (const storage::Job& job :
                 storage::doubted_writes(transaction, context.thread(detail->pull.number), kind))
                storage::repeat_job(transaction, job);
        }
    });
    return {};
}

Outcome send_comment_edit(worker::Context& context, const storage::Job& job) {
    const std::string path = "/pulls/comments/" + job.key;
    const Outcome edited = job.payload.empty() ? context.send("DELETE", path, nullptr)
                                               : context.send("PATCH", path, {{"body", job.payload}});
    const bool deleted_by_someone = !edited && edited.error().not_found();
    return deleted_by_someone ? Outcome{} : edited;
}

}  // namespace docent::review
