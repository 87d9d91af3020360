// /fix
#include <algorithm>

#include "checks/model/serialise.hpp"
#include "service/commands/allowance.hpp"
#include "service/commands/table.hpp"
#include "service/review/fix/request.hpp"
#include "storage/checks.hpp"

namespace docent::commands {

github::Result<Action> fix(const Invocation& invocation) {
    // "/fix the typo" is not a request to commit whatever docent has.
    if (!invocation.arguments.empty()) return showing_usage(invocation.command);
    if (!invocation.issue.open) return replying(refusal("fix.closed"));
    return [&invocation](storage::Transaction& transaction) {
        const auto report = checks::read_report(storage::saved_report(transaction, invocation.thread()));
        if (!report) return refusal("fix.not_checked");
        docent::review::fix::Request request{.key = invocation.key,
                                             .asker = invocation.person,
                                             .head = report->head,
                                             .thread = invocation.review_thread,
                                             .at = invocation.at};
        if (invocation.review_thread != 0) {
            const auto record = finding_of_thread(transaction, invocation);
            if (!record) return refusal("commands.not-a-finding", {{"command", "/fix"}});
            if (record->status != storage::FindingStatus::Open) return refusal("commands.finding-gone");
            if (!checks::read_finding(record->finding).value_or(checks::Finding{}).fix)
                return refusal("fix.none_for_this");
            request.finding = record->id;
        }
        const Allowance allowance(invocation.context.repository.id, invocation.person.id);
        if (!invocation.maintainer && !allowance.take(transaction, "fix", kMaxFixes))
            return refusal("fix.too_often", {{"most", std::to_string(kMaxFixes)}});
        docent::review::fix::submit(transaction, invocation.thread(), request);
        return Reply{};
    };
}

}  // namespace docent::commands
