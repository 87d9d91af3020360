#include "service/review/fix/install.hpp"

#include "service/review/check_run.hpp"
#include "service/review/fix/commit.hpp"
#include "service/review/fix/trial.hpp"

namespace docent::review::fix {
namespace {

/// Whether they may push is asked later, as for the command.
worker::Outcome follow_button(worker::Context& context, const webhooks::Event& event) {
    const auto* pressed = event.as<webhooks::CheckRunEvent>();
    if (pressed == nullptr || pressed->requested_action != kFixButton || event.sender.is_bot) return {};
    if (const auto number = pull_of(pressed->run)) {
        context.database.write([&](storage::Transaction& transaction) {
            submit(transaction, context.thread(*number),
                   {.key = "button:" + event.delivery,
                    .asker = {.id = event.sender.id, .login = event.sender.login},
                    .head = pressed->run.head_sha});
        });
    }
    return {};
}

}  // namespace

void install(worker::Features& features) {
    features.on_event.emplace_back(follow_button);
    features.jobs.emplace(kTrialJob, [&features](worker::Context& context, const storage::Job& job) {
        return run_trial(context, job, features);
    });
    features.jobs.emplace(kCommitJob, send_commit);
}

}  // namespace docent::review::fix
