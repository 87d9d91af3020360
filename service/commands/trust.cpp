// /ok-to-test
#include "service/campaign/handlers/people.hpp"
#include "service/commands/check_plans.hpp"
#include "service/commands/table.hpp"
#include "storage/campaign_commands.hpp"
#include "storage/checks.hpp"
#include "storage/dependency_consents.hpp"

namespace docent::commands {

github::Result<Action> trust(const Invocation& invocation) {
    return [&invocation](storage::Transaction& transaction) {
        const bool for_everyone = invocation.configuration.run_examples == config::RunExamples::Everyone;
        const storage::Consent consent =
            storage::consent_to_dependencies(transaction, invocation.thread(), invocation.at);
        if (for_everyone && consent == storage::Consent::NothingAdded)
            return answer("commands.ok-to-test.not-needed");
        if (!for_everyone) storage::trust_pull(transaction, invocation.thread());
        storage::request_check(transaction, invocation.thread());
        return consent == storage::Consent::HeadIsNewer ? answer("commands.ok-to-test.head-moved") : Reply{};
    };
}

worker::Outcome allow_dependencies(worker::Context& context, const webhooks::PullRequest& pull,
                                   worker::CheckPlan& plan) {
    // Runners have their own source of packages.
    if (context.services.settings.packages.empty() && !context.services.settings.queue) return {};
    const storage::DependencyConsent consent = context.database.write([&](storage::Transaction& transaction) {
        return storage::consent_for(transaction, context.thread(pull.number), pull.head.sha);
    });
    plan.settings.new_dependencies = {.all = consent.whole_head, .requirements = consent.requirements};
    return {};
}

void note_added_dependencies(storage::Transaction& transaction, storage::Thread pull,
                             const checks::Report& report) {
    storage::save_added_dependencies(transaction, pull, report.head, report.environment.added);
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
