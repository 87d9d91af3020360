#include "service/worker/verdict.hpp"

#include <map>
#include <ranges>
#include <set>

#include "service/github/readers.hpp"

namespace docent::worker {
namespace {

bool decides(const webhooks::Review& review) {
    return !review.author.is_bot && review.state != "commented" && review.state != "pending";
}

}  // namespace

Decision decision_of(const std::vector<webhooks::Review>& reviews) {
    Decision decision;
    std::set<storage::Id> heard;
    for (const webhooks::Review& review : reviews | std::views::reverse) {
        if (!decides(review) || !heard.insert(review.author.id).second) continue;
        const storage::Time at = review.submitted_at.value_or(webhooks::Time());
        if (review.state == "changes_requested") {
            return {.verdict = storage::ReviewState::ChangesRequested, .head = review.commit, .at = at};
        }
        if (review.state == "approved") {
            decision = {.verdict = storage::ReviewState::Approved, .head = review.commit, .at = at};
        }
    }
    return decision;
}

github::Result<Decision> read_decision(Context& context, int number) {
    auto reviews = github::list_reviews(context.client, context.repository.full_name, number);
    if (!reviews) return std::unexpected(reviews.error());
    std::map<storage::Id, bool> maintains{{0, false}};  // The id 0 is a deleted account.
    for (const webhooks::Review& review : *reviews) {
        if (!decides(review) || maintains.contains(review.author.id)) continue;
        const auto permission =
            github::get_permission(context.client, context.repository.full_name, review.author.login);
        if (!permission) return std::unexpected(permission.error());
        maintains[review.author.id] = *permission >= github::Permission::write;
    }
    std::erase_if(*reviews, [&](const webhooks::Review& review) { return !maintains[review.author.id]; });
    return decision_of(*reviews);
}

Outcome refresh_verdict(Context& context, int number) {
    return read_decision(context, number).transform([&](const Decision& decision) {
        context.database.write(
            [&](auto& transaction) { storage::save_verdict(transaction, context.thread(number), decision); });
    });
}

}  // namespace docent::worker
