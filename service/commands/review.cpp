// /review
#include "service/commands/allowance.hpp"
#include "service/commands/table.hpp"
#include "storage/checks.hpp"

namespace docent::commands {

github::Result<Action> review(const Invocation& invocation) {
    if (!invocation.issue.open) return replying(refusal("commands.closed"));
    return [&invocation](storage::Transaction& transaction) {
        const Allowance allowance(invocation.context.repository.id, invocation.person.id);
        if (!invocation.maintainer && !allowance.take(transaction, "review", kMaxReviews)) {
            return refusal("commands.review.too-often", {{"most", std::to_string(kMaxReviews)}});
        }
        storage::request_check(transaction, invocation.thread(), storage::Force::Yes);
        return Reply{};
    };
}

}  // namespace docent::commands
