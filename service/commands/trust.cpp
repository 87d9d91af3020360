// /ok-to-test
#include "service/campaign/handlers/people.hpp"
#include "service/commands/check_plans.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_commands.hpp"
#include "storage/checks.hpp"

namespace docent::commands {

github::Result<Action> trust(const Invocation& invocation) {
    if (invocation.configuration.run_examples == config::RunExamples::Everyone)
        return replying(answer("commands.ok-to-test.not-needed"));
    return [&invocation](storage::Transaction& transaction) {
        storage::trust_pull(transaction, invocation.thread());
        storage::request_check(transaction, invocation.thread());
        return Reply{};
    };
}

worker::Outcome hold_untrusted(worker::Context& context, const webhooks::PullRequest& pull,
                               worker::CheckPlan& plan) {
    return context.configuration()
        .and_then([&](const worker::Configuration* configuration) -> github::Result<bool> {
            if (configuration->run_examples == config::RunExamples::Everyone ||
                context.database.read([&](const auto& transaction) {
                    return storage::is_trusted(transaction, context.thread(pull.number));
                })) {
                return true;
            }
            return campaign::is_maintainer(context, pull.author);
        })
        .transform([&](bool trusted) {
            if (!trusted) plan.hold = {"commands.ok-to-test.waiting"};
        });
}

}  // namespace docent::commands
