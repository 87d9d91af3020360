#include "service/worker/lag.hpp"

#include <algorithm>

#include "service/github/readers.hpp"
#include "service/worker/retries.hpp"
#include "storage/pulls.hpp"

namespace docent::worker {
namespace {

constexpr int kLooksIfPossible = 4;
constexpr int kLooksIfCertain = 9;
static_assert(kLooksIfCertain < kMaxFailures);

/// Only what the event changed counts. Any other change has an event of its own.
bool shows_change(const webhooks::PullRequest& read, const std::string& action,
                  const webhooks::PullRequestEvent& event) {
    const auto& [told, previous] = event;
    if (action == "synchronize") return read.merged() || read.head.sha == told.head.sha;
    if (action == "closed" || action == "reopened")
        return read.merged() || (read.open == told.open && !told.merged());
    if (action == "ready_for_review" || action == "converted_to_draft") return read.draft == told.draft;
    return (!previous.title || read.title == told.title) && (!previous.body || read.body == told.body) &&
           (!previous.base || read.base.ref == told.base.ref);
}

/// A review that was submitted is never deleted, and one that was dismissed stays so.
Outcome await_review(const Context& context, const std::string& action, const webhooks::ReviewEvent& event) {
    if (event.review.author.is_bot) return {};
    return github::list_reviews(context.client, context.repository.full_name, event.pull.number)
        .and_then([&](const std::vector<webhooks::Review>& reviews) {
            const auto read = std::ranges::find(reviews, event.review.id, &webhooks::Review::id);
            const bool shown = read != reviews.end() && (action != "dismissed" || read->state == "dismissed");
            return shown ? Outcome{} : look_again(context.failures, Lag::Certain);
        });
}

}  // namespace

Outcome look_again(int failures, Lag lag) {
    if (failures >= (lag == Lag::Certain ? kLooksIfCertain : kLooksIfPossible)) return {};
    return passing_error("GitHub does not yet show what docent was told");
}

Outcome unless_newer(int failures, storage::Time read_at, storage::Time known_at) {
    return read_at > known_at ? Outcome{}
                              : look_again(failures, read_at < known_at ? Lag::Certain : Lag::Possible);
}

github::Result<webhooks::PullRequest> read_announced_pull(const Context& context,
                                                          const webhooks::Event& event, int number) {
    const auto* review = event.as<webhooks::ReviewEvent>();
    if (const Outcome shown = review != nullptr ? await_review(context, event.action, *review) : Outcome{};
        !shown) {
        return std::unexpected(shown.error());
    }
    auto pull = github::get_pull(context.client, context.repository.full_name, number);
    if (!pull) return pull;
    const auto known = context.database.read(
        [&](const auto& transaction) { return storage::find_pull(transaction, context.thread(number)); });
    const auto* change = event.as<webhooks::PullRequestEvent>();
    Outcome fresh;
    if (known && pull->updated_at < known->updated_at) {
        fresh = look_again(context.failures, Lag::Certain);
    } else if (change != nullptr && !shows_change(*pull, event.action, *change)) {
        fresh = unless_newer(context.failures, pull->updated_at, change->pull.updated_at);
    }
    return fresh.transform([&] { return *std::move(pull); });
}

Outcome await_announced_issue(const Context& context, const webhooks::Event& event) {
    const auto* detail = event.as<webhooks::IssueEvent>();
    if (detail == nullptr || event.sender.is_bot || (event.action != "opened" && event.action != "edited"))
        return {};
    const webhooks::Issue& told = detail->issue;
    return github::get_issue(context.client, context.repository.full_name, told.number)
        .and_then([&](const webhooks::Issue& read) {
            // docent edits issues too, within the second, so only the text that was replaced is suspect then.
            const bool suspect = read.updated_at < told.updated_at || detail->previous.body == read.body ||
                                 detail->previous.title == read.title;
            const bool as_told = read.body == told.body && read.title == told.title;
            return suspect && !as_told ? unless_newer(context.failures, read.updated_at, told.updated_at)
                                       : Outcome{};
        });
}

}  // namespace docent::worker
