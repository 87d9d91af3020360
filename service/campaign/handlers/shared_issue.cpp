#include "service/campaign/handlers/shared_issue.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/digest.hpp"
#include "service/campaign/handlers/people.hpp"
#include "service/campaign/markdown/versions.hpp"
#include "service/github/readers.hpp"
#include "service/messages/messages.hpp"
#include "service/worker/outbox.hpp"
#include "service/worker/retries.hpp"

namespace docent::campaign {
namespace {

using storage::IssueBody;
using worker::Outcome;

/// Event jobs and the outbox run on different threads. A read that straddled docent's own write would look
/// like a maintainer undoing it.
std::mutex& mutex_of(storage::Thread issue) {
    static std::mutex guard;
    static std::map<storage::Thread, std::mutex> mutexes;
    const std::scoped_lock lock(guard);
    return mutexes[issue];
}

/// The rest are named as these get mended.
constexpr std::size_t kMaxUnreadLines = 20;

}  // namespace

void tell_of_unread_lines(storage::Transaction& transaction, storage::Thread issue,
                          const std::vector<checks::Message>& unread, const messages::Languages& languages) {
    std::string body;
    for (const auto& language : unread.empty() ? messages::Languages() : languages) {
        body += messages::markdown({"campaign.unread.heading", {{"count", std::to_string(unread.size())}}},
                                   {language}) +
                "\n\n";
        for (const auto& line : unread | std::views::take(kMaxUnreadLines))
            body += "- " + messages::markdown_line(line, {language}) + "\n";
        body += "\n";
    }
    worker::keep_comment(transaction, {.thread = issue, .key = "unread", .body = body});
}

SharedIssue::SharedIssue(worker::Context& host, int number, TakeIn take_in)
    : host_(host), thread_(host.thread(number)), take_in_(std::move(take_in)), lock_(mutex_of(thread_)) {}

Outcome SharedIssue::adopt(const Person& editor) {
    return read().and_then([&] { return take({.after = issue_.body, .editor = editor}); });
}

Outcome SharedIssue::catch_up() {
    return read().and_then([&] { return account_for_body({}); });
}

Outcome SharedIssue::on_edited(const webhooks::User& editor, const std::string& before,
                               const std::string& after) {
    const auto counts = read().and_then([&] { return is_maintainer(host_, editor); });
    if (!counts) return std::unexpected(counts.error());
    if (!*counts) {
        if (issue_.body == after && last_seen().text != after)
            keep({.origin = Origin::Outsider, .text = after});
        return {};
    }
    const Edit edit{.before = before, .after = after, .editor = person_of(editor)};
    if (issue_.body != after) {
        if (const auto base = overwritten_by(before, after))
            return account_for_body({}).and_then([&] { return recover(edit, *base); });
        if (!std::ranges::contains(bodies_, before, &IssueBody::text)) {
            host_.database.write(
                [&](auto& transaction) { storage::save_unplaced_edit(transaction, thread_, before, after); });
        }
    }
    return only_maintainers_can_edit().and_then([&](bool trusted) -> Outcome {
        if (trusted) return account_for_body(edit.editor);
        // An outsider's edits may lie before and after this one, so only the event's own difference counts.
        const bool taken = std::ranges::any_of(bodies_, [&](const IssueBody& body) {
            return body.text == after && body.origin != Origin::Outsider;
        });
        return taken && (issue_.body != after || last_seen().text == after) ? Outcome{} : take(edit);
    });
}

Outcome SharedIssue::write(const Render& render) {
    if (auto caught_up = catch_up(); !caught_up) return caught_up;
    auto newest_first = bodies_ | std::views::reverse;
    const auto written = std::ranges::find(newest_first, Origin::Docent, &IssueBody::origin);
    const std::string last_written = written == newest_first.end() ? bodies_.front().text : written->text;
    const auto rendered = [&](std::string_view body) { return render(body, last_written); };

    // Rendered alike, the versions differ only in what people typed.
    auto body = rendered(issue_.body);
    std::string left_out;
    for (const auto& owed : owed_edits()) {
        const auto combined = combine_edits(rendered(owed.base), rendered(owed.text), body);
        body = rendered(combined.text);
        left_out += combined.left_out;
    }
    if (left_out.empty()) return send(body);
    return saying({.key = "campaign.edit-left-out", .excerpts = {{"campaign.edit-left-out.lines", left_out}}},
                  "left-out:" + checks::digest({left_out}).substr(0, 8))
        .and_then([&](const Commit& say) {
            // Said first: a write that GitHub saves and does not confirm leaves nothing owed.
            host_.database.write(say);
            return send(body);
        });
}

Outcome SharedIssue::send(const std::string& body) {
    if (body == issue_.body) {
        if (!owed_edits().empty()) keep({.origin = Origin::Docent, .text = body});
        return {};
    }
    keep({.origin = Origin::Sending, .text = body});
    const auto reply = host_.client.send("PATCH", host_.api_path(fmt::format("/issues/{}", thread_.number)),
                                         {{"body", body}});
    if (reply) {
        issue_ = webhooks::read_issue(*reply);
        keep({.origin = Origin::Docent, .text = issue_.body});
        return {};
    }
    // GitHub stores more than the 65,536 characters that it speaks of, so only its refusal tells the limit.
    if (reply.error().status != 422 || !reply.error().message.contains("too long"))
        return std::unexpected(reply.error());
    const auto& dashboard = host_.services.settings.public_url;
    return saying({dashboard.empty() ? "campaign.too-long" : "campaign.too-long-see-dashboard",
                   {{"url", dashboard + "/"}}},
                  "too-long")
        .transform([&](const Commit& say) { host_.database.write(say); });
}

Outcome SharedIssue::read() {
    auto issue = github::get_issue(host_.client, host_.repository.full_name, thread_.number);
    if (!issue) return std::unexpected(issue.error());
    if (issue->is_pull)
        return std::unexpected(github::Error{.status = 404, .message = "it is a pull request, not an issue"});
    issue_ = *std::move(issue);
    bodies_ = host_.database.read(
        [&](const auto& transaction) { return storage::bodies_of(transaction, thread_); });
    if (!bodies_.empty() && bodies_.back().origin == Origin::Sending && bodies_.back().text == issue_.body) {
        keep({.origin = Origin::Docent, .text = issue_.body});
    }
    if (issue_.updated_at < last_seen().updated_at && issue_.body != last_seen().text) {
        return worker::passing_error("GitHub gave an older version of the issue than it had before");
    }
    return {};
}

const IssueBody& SharedIssue::last_seen() const {
    static const IssueBody nothing;
    for (const auto& body : bodies_ | std::views::reverse) {
        if (body.origin != Origin::Sending && body.origin != Origin::Recovered) return body;
    }
    return nothing;
}

/// GitHub does not say who edited a body, but only its author and maintainers can.
github::Result<bool> SharedIssue::only_maintainers_can_edit() {
    if (issue_.author.is_bot) return true;
    return is_maintainer(host_, issue_.author);
}

Outcome SharedIssue::account_for_body(const Person& editor) {
    if (bodies_.empty()) return take({.after = issue_.body, .editor = editor});
    const std::string before = last_seen().text;
    if (issue_.body == before) return {};
    return only_maintainers_can_edit().and_then([&](bool trusted) -> Outcome {
        if (trusted) return take({.before = before, .after = issue_.body, .editor = editor});
        keep({.origin = Origin::Outsider, .text = issue_.body});
        return {};
    });
}

/// An edit was overwritten if docent went from `before` to a write of its own, which this returns, and has
/// not met `after` since. So was an edit of one that was overwritten.
std::optional<std::string> SharedIssue::overwritten_by(const std::string& before,
                                                       const std::string& after) const {
    const auto since = std::ranges::find_last(bodies_, before, &IssueBody::text);
    if (since.empty() || std::ranges::contains(since, after, &IssueBody::text)) return std::nullopt;
    if (since.front().origin == Origin::Recovered) return before;
    const auto next = std::ranges::find_if(
        since.next(), [](const IssueBody& body) { return body.origin != Origin::Recovered; });
    return next != since.end() && next->origin == Origin::Docent ? std::optional(next->text) : std::nullopt;
}

Outcome SharedIssue::recover(const Edit& edit, const std::string& base) {
    return take_in_(edit).and_then([&](const Commit& commit) -> Outcome {
        const std::string text(edit.after);
        keep({.origin = Origin::Recovered, .text = text, .base = base}, commit);
        const auto next = host_.database.read(
            [&](const auto& transaction) { return storage::unplaced_edit_of(transaction, thread_, text); });
        if (!next || std::ranges::contains(bodies_, *next, &IssueBody::text)) return {};
        return recover({.before = text, .after = *next}, text);
    });
}

Outcome SharedIssue::take(Edit edit) {
    // Only a copy from before one of docent's writes can undo anything of docent's.
    const auto written = std::ranges::find_last(bodies_, Origin::Docent, &IssueBody::origin);
    std::vector<std::string_view> older;
    for (const auto& body :
         std::ranges::subrange(bodies_.begin(), written.empty() ? bodies_.begin() : written.begin())) {
        if (body.origin != Origin::Outsider) older.push_back(body.text);
    }
    const auto source = edit.before ? copied_from(older, *edit.before, edit.after) : std::nullopt;
    if (source) edit.copied_from = older[*source];
    const auto say = source ? saying({"campaign.older-copy"},
                                     "older-copy:" + checks::digest({*edit.before, edit.after}).substr(0, 8))
                            : Commit([](storage::Transaction&) {});
    if (!say) return std::unexpected(say.error());
    return take_in_(edit).transform([&](const Commit& commit) {
        keep({.origin = Origin::Maintainer, .text = std::string(edit.after)},
             [&](storage::Transaction& transaction) {
                 commit(transaction);
                 (*say)(transaction);
             });
    });
}

std::vector<IssueBody> SharedIssue::owed_edits() const {
    const auto written = std::ranges::find_last(bodies_, Origin::Docent, &IssueBody::origin);
    std::vector<IssueBody> owed;
    std::ranges::copy_if(written.empty() ? bodies_.begin() : written.begin(), bodies_.end(),
                         std::back_inserter(owed),
                         [](const IssueBody& body) { return body.origin == Origin::Recovered; });
    return owed;
}

void SharedIssue::keep(IssueBody body, const Commit& together_with) {
    body.updated_at = issue_.updated_at;
    bodies_ = host_.database.write([&](storage::Transaction& transaction) {
        storage::add_body(transaction, thread_, body);
        if (together_with) together_with(transaction);
        return storage::bodies_of(transaction, thread_);
    });
}

github::Result<Commit> SharedIssue::saying(const checks::Message& message, std::string key) {
    return host_.configuration().transform([&](const worker::Configuration* configuration) -> Commit {
        const worker::NewComment comment{.thread = thread_,
                                         .key = std::move(key),
                                         .body = messages::markdown(message, configuration->languages)};
        return [comment](storage::Transaction& transaction) { worker::post_comment(transaction, comment); };
    });
}

}  // namespace docent::campaign
