#include "service/campaign/handlers/shared_issue.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "checks/model/utf8.hpp"
#include "service/campaign/handlers/people.hpp"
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

std::size_t characters_in(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, checks::starts_character));
}

}  // namespace

SharedIssue::SharedIssue(worker::Context& host, int number, TakeIn take_in)
    : host_(host), thread_(host.thread(number)), take_in_(std::move(take_in)), lock_(mutex_of(thread_)) {}

Outcome SharedIssue::adopt(const Person& editor) {
    return read().and_then(
        [&] { return take({.after = issue_.body, .editor = editor}, Origin::Maintainer); });
}

Outcome SharedIssue::catch_up() {
    return read().and_then([&] { return account_for_body({}); });
}

Outcome SharedIssue::on_edited(const webhooks::User& editor, const std::string& before,
                               const std::string& after) {
    const auto counts = read().and_then([&] { return is_maintainer(host_, editor); });
    if (!counts) return std::unexpected(counts.error());
    if (!*counts) {
        if (issue_.body == after && last_seen().text != after) keep(Origin::Outsider, after);
        return {};
    }
    const Edit edit{.before = before, .after = after, .editor = person_of(editor)};
    if (issue_.body != after && was_overwritten(before, after)) {
        return account_for_body({}).and_then([&] { return take(edit, Origin::Recovered); });
    }
    return only_maintainers_can_edit().and_then([&](bool trusted) -> Outcome {
        if (trusted) return account_for_body(edit.editor);
        // An outsider's edits may lie before and after this one, so only the event's own difference counts.
        const bool taken = std::ranges::any_of(bodies_, [&](const IssueBody& body) {
            return body.text == after && body.origin != Origin::Outsider;
        });
        return taken && (issue_.body != after || last_seen().text == after) ? Outcome{}
                                                                            : take(edit, Origin::Maintainer);
    });
}

Outcome SharedIssue::write(const Render& render) {
    if (auto caught_up = catch_up(); !caught_up) return caught_up;
    auto newest_first = bodies_ | std::views::reverse;
    const auto& latest = *std::ranges::find_if(
        newest_first, [](const IssueBody& body) { return body.origin != Origin::Sending; });
    const auto written = std::ranges::find(newest_first, Origin::Docent, &IssueBody::origin);
    const auto body = render(latest.origin == Origin::Recovered ? latest.text : issue_.body,
                             written == newest_first.end() ? bodies_.front().text : written->text);
    if (body == issue_.body) return {};
    if (characters_in(body) > std::max(kMaxIssueCharacters, characters_in(issue_.body)))
        return say_too_long();

    keep(Origin::Sending, body);
    return host_.client
        .send("PATCH", host_.api_path(fmt::format("/issues/{}", thread_.number)), {{"body", body}})
        .transform([&](const nlohmann::json& reply) {
            issue_ = webhooks::read_issue(reply);
            keep(Origin::Docent, issue_.body);
        });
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
        keep(Origin::Docent, issue_.body);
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
    if (bodies_.empty()) return take({.after = issue_.body, .editor = editor}, Origin::Maintainer);
    const std::string before = last_seen().text;
    if (issue_.body == before) return {};
    return only_maintainers_can_edit().and_then([&](bool trusted) -> Outcome {
        if (trusted)
            return take({.before = before, .after = issue_.body, .editor = editor}, Origin::Maintainer);
        keep(Origin::Outsider, issue_.body);
        return {};
    });
}

/// It was if docent went from `before` to a write of its own, and has not met `after` since.
bool SharedIssue::was_overwritten(const std::string& before, const std::string& after) const {
    const auto since = std::ranges::find_last(bodies_, before, &IssueBody::text);
    if (since.empty() || std::ranges::contains(since, after, &IssueBody::text)) return false;
    return since.size() == 1 ? since.front().origin == Origin::Recovered : since[1].origin == Origin::Docent;
}

Outcome SharedIssue::take(const Edit& edit, Origin origin) {
    return take_in_(edit).transform([&](const Commit& commit) { keep(origin, edit.after, commit); });
}

void SharedIssue::keep(Origin origin, std::string_view text, const Commit& together_with) {
    bodies_ = host_.database.write([&](storage::Transaction& transaction) {
        storage::add_body(transaction, thread_,
                          {.origin = origin, .updated_at = issue_.updated_at, .text = std::string(text)});
        if (together_with) together_with(transaction);
        return storage::bodies_of(transaction, thread_);
    });
}

Outcome SharedIssue::say_too_long() {
    return host_.configuration().transform([&](const worker::Configuration* configuration) {
        const auto& dashboard = host_.services.settings.public_url;
        const checks::Message message{
            dashboard.empty() ? "campaign.too-long" : "campaign.too-long-see-dashboard",
            {{"url", dashboard + "/"}}};
        host_.database.write([&](storage::Transaction& transaction) {
            worker::post_comment(transaction,
                                 {.thread = thread_,
                                  .key = "too-long",
                                  .body = messages::markdown(message, configuration->languages)});
        });
    });
}

}  // namespace docent::campaign
