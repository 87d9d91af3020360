// /ignore RULE
#include <algorithm>

#include <absl/strings/str_split.h>

#include "checks/engine/engine.hpp"
#include "service/commands/check_plans.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_commands.hpp"
#include "storage/campaign_records.hpp"
#include "storage/checks.hpp"

namespace docent::commands {

github::Result<Action> ignore(const Invocation& invocation) {
    const std::vector<std::string> rules =
        absl::StrSplit(absl::AsciiStrToLower(invocation.arguments), absl::ByAnyChar(" ,"), absl::SkipEmpty());
    if (rules.empty()) return showing_usage(invocation.command);
    const std::vector<std::string> known = checks::rule_names();
    for (const auto& rule : rules) {
        if (!std::ranges::contains(known, rule))
            return replying(
                refusal("commands.ignore.unknown", {{"rule", rule}, {"rules", storage::as_lines(known)}}));
    }
    return [&invocation, rules](storage::Transaction& transaction) {
        for (const auto& rule : rules) storage::ignore_rule(transaction, invocation.thread(), rule);
        storage::request_check(transaction, invocation.thread());
        return Reply{};
    };
}

worker::Outcome disable_ignored_rules(worker::Context& context, const webhooks::PullRequest& pull,
                                      worker::CheckPlan& plan) {
    plan.settings.disable.append_range(context.database.read([&](const auto& transaction) {
        return storage::ignored_rules(transaction, context.thread(pull.number));
    }));
    return {};
}

}  // namespace docent::commands
